# Jin and Peng (2016), table 5. The paper's text names only haberman; the other four sets are reconstructed.
title: "Table 5: CCRD against the three under MetaCost"
datasets: [haberman, pima, glass1, vehicle1, wisconsin]
methods:
  MetaCost+SVM: {classifier: {use: metacost, estimator: svm}}
  MetaCost+5-NN: {classifier: {use: metacost, estimator: knn}}
  MetaCost+C4.5: {classifier: {use: metacost, estimator: c45}}
  CCRD: {classifier: ccrd}
  # Other readings of CCRD, and of the baseline SVM, whose kernel is not given.
  CCRD-balanced: {classifier: {use: ccrd, balance_overlap: true}}
  CCRD-spheres: {classifier: {use: ccrd, overlap: spheres}}
  CCRD-spheres-balanced: {classifier: {use: ccrd, overlap: spheres, balance_overlap: true}}
  MetaCost+SVM-auto: {classifier: {use: metacost, estimator: {use: svm, gamma: auto}}}
  MetaCost+SVM-linear: {classifier: {use: metacost, estimator: {use: "sklearn.svm:SVC", kernel: linear}}}
cv: {folds: 10, repeats: 10, copies: apart}
metrics: [tp, fn, fp, tn, gmean, f1, auc]
control: CCRD
claims:
  - &claim
    says: CCRD gets more positives right
    method: CCRD
    metric: tp
    not_testable: CCRD's details and four of the five sets are ours.
    readings:
      balanced: {CCRD: CCRD-balanced}
      spheres: {CCRD: CCRD-spheres}
      spheres-balanced: {CCRD: CCRD-spheres-balanced}
      gamma auto: {MetaCost+SVM: MetaCost+SVM-auto}
      linear SVM: {MetaCost+SVM: MetaCost+SVM-linear}
  # The paper gives no figure for "does not worsen". The 5% is ours.
  - {<<: *claim, says: It does not worsen the negatives, metric: tn, within: 5%}
