# Jin and Peng (2016), table 4. The paper's text names only haberman; the other four sets are reconstructed.
title: "Table 4: CCRD against the three after SMOTE has doubled the positives"
datasets: [haberman, pima, glass1, vehicle1, wisconsin]
methods:
  SMOTE+SVM: {sampler: {use: smote, factor: 2}, classifier: svm}
  SMOTE+5-NN: {sampler: {use: smote, factor: 2}, classifier: knn}
  SMOTE+C4.5: {sampler: {use: smote, factor: 2}, classifier: c45}
  CCRD: {classifier: ccrd}
  # Other readings of CCRD, and of the baseline SVM, whose kernel is not given.
  CCRD-balanced: {classifier: {use: ccrd, balance_overlap: true}}
  CCRD-spheres: {classifier: {use: ccrd, overlap: spheres}}
  CCRD-spheres-balanced: {classifier: {use: ccrd, overlap: spheres, balance_overlap: true}}
  SMOTE+SVM-auto: {sampler: {use: smote, factor: 2}, classifier: {use: svm, gamma: auto}}
  SMOTE+SVM-linear: {sampler: {use: smote, factor: 2}, classifier: {use: "sklearn.svm:SVC", kernel: linear}}
cv: {folds: 10, repeats: 10, copies: apart}
metrics: [tp, fn, fp, tn, gmean, f1, auc]
control: CCRD
claims:
  - &claim
    says: CCRD gets more negatives right
    method: CCRD
    metric: tn
    not_testable: CCRD's details and four of the five sets are ours.
    readings:
      balanced: {CCRD: CCRD-balanced}
      spheres: {CCRD: CCRD-spheres}
      spheres-balanced: {CCRD: CCRD-spheres-balanced}
      gamma auto: {SMOTE+SVM: SMOTE+SVM-auto}
      linear SVM: {SMOTE+SVM: SMOTE+SVM-linear}
  # The paper gives no figure for "does not harm". The 5% is ours.
  - {<<: *claim, says: It does not harm the positives, metric: tp, within: 5%}
