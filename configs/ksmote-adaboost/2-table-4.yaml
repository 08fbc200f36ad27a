name: table-4
title: "Tables 1 and 4: KSMOTE-AdaBoost against three boosted ensembles"
datasets: [ecoli2, glass1, glass6, pima, yeast3, yeast6]
methods:
  SMOTEBoost: {classifier: smoteboost}
  CUSBoost: {classifier: cusboost}
  RUSBoost: {classifier: rusboost}
  KSMOTE-AdaBoost: {sampler: ksmote, classifier: adaboost}
  KSMOTE-drop: {sampler: {use: ksmote, keep_noise: false}, classifier: adaboost}
  KSMOTE-prose: {sampler: {use: ksmote, noise_rule: prose}, classifier: adaboost}
  KSMOTE-prose-drop: {sampler: {use: ksmote, noise_rule: prose, keep_noise: false}, classifier: adaboost}
cv: {folds: 10, repeats: 10, copies: apart}
metrics: [gmean, auc]
control: KSMOTE-AdaBoost
claims:
  - &claim
    says: G-mean is above CUSBoost's on all 6 sets
    method: KSMOTE-AdaBoost
    metric: gmean
    rivals: [CUSBoost]
    readings:
      drop: {KSMOTE-AdaBoost: KSMOTE-drop}
      prose: {KSMOTE-AdaBoost: KSMOTE-prose}
      prose-drop: {KSMOTE-AdaBoost: KSMOTE-prose-drop}
  - {<<: *claim, says: G-mean is above RUSBoost's on all 6 sets, rivals: [RUSBoost]}
  - {<<: *claim, says: G-mean is below SMOTEBoost's on only 3 sets, rivals: [SMOTEBoost], sets: 3, within: 0}
  - {<<: *claim, says: AUC is above SMOTEBoost's on all 6 sets, metric: auc, rivals: [SMOTEBoost]}
  - {<<: *claim, says: AUC is above RUSBoost's on all 6 sets, metric: auc, rivals: [RUSBoost]}
  - {<<: *claim, says: AUC is below CUSBoost's on only 1 set, metric: auc, sets: 5, within: 0}
