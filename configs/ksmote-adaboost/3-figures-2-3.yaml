name: figures-2-3
title: "Figures 2 and 3: the noise filter's K"
datasets: [ecoli2, glass1, glass6, pima, yeast3, yeast6]
methods:
  K: {sampler: &sweep {use: ksmote, sweep: {k_neighbors: [3, 4, 5, 6, 7, 8, 9]}}, classifier: adaboost}
  K-drop: {sampler: {<<: *sweep, keep_noise: false}, classifier: adaboost}
  K-prose: {sampler: {<<: *sweep, noise_rule: prose}, classifier: adaboost}
  K-prose-drop: {sampler: {<<: *sweep, noise_rule: prose, keep_noise: false}, classifier: adaboost}
cv: {folds: 10, repeats: 10, copies: apart}
metrics: [gmean, auc]
control: "K[k_neighbors=4]"
claims:
  - &claim
    says: K = 4 has the best mean G-mean
    method: "K[k_neighbors=4]"
    metric: gmean
    by: mean
    readings: {drop: {K: K-drop}, prose: {K: K-prose}, prose-drop: {K: K-prose-drop}}
  - {<<: *claim, says: K = 4 has the best mean AUC, metric: auc}
