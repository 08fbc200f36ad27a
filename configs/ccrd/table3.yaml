# Jin and Peng (2016), table 3. The paper's text names only haberman; the other four sets are reconstructed.
title: "Table 3: CCRD against its three classifiers alone"
datasets: [haberman, pima, glass1, vehicle1, wisconsin]
methods:
  SVM: {classifier: svm}
  5-NN: {classifier: knn}
  C4.5: {classifier: c45}
  CCRD: {classifier: ccrd}
  # Other readings of CCRD, and of the baseline SVM, whose kernel is not given.
  CCRD-balanced: {classifier: {use: ccrd, balance_overlap: true}}
  CCRD-spheres: {classifier: {use: ccrd, overlap: spheres}}
  CCRD-spheres-balanced: {classifier: {use: ccrd, overlap: spheres, balance_overlap: true}}
  SVM-auto: {classifier: {use: svm, gamma: auto}}
  SVM-linear: {classifier: {use: "sklearn.svm:SVC", kernel: linear}}
cv: {folds: 10, repeats: 10, copies: apart}
metrics: [tp, fn, fp, tn, gmean, f1, auc]
control: CCRD
claims:
  - &claim
    says: CCRD finds the most true positives on every set
    method: CCRD
    metric: tp
    within: 0
    not_testable: CCRD's details and four of the five sets are ours.
    readings:
      balanced: {CCRD: CCRD-balanced}
      spheres: {CCRD: CCRD-spheres}
      spheres-balanced: {CCRD: CCRD-spheres-balanced}
      gamma auto: {SVM: SVM-auto}
      linear SVM: {SVM: SVM-linear}
  # The paper says only "close". The 10% is ours.
  - {<<: *claim, says: Its true negatives are close to the best, metric: tn, within: 10%}
  - says: The SVM finds no positive on haberman
    method: SVM
    metric: tp
    at_most: 0
    datasets: [haberman]
    readings: {gamma auto: {SVM: SVM-auto}, linear SVM: {SVM: SVM-linear}}
