title: Does resampling help with more than two classes?
datasets: [autos-multi, balance-multi, contraceptive-multi, lymphography-multi]  # `keel:multi` has all 15
samplers: [none, rus, smote, soup, mdo]
classifiers: [c45, knn]
methods:
  Random forest: {classifier: random_forest}
  Balanced forest: {classifier: balanced_random_forest}
cv: {folds: 5, repeats: 3}
metrics: [gmean, auc, auc_within_folds, f1]
control: c45
