# Wang, Huang, Fang, Gao and Zhang (2019). `ksmote` follows the paper's Algorithms 1 and 3. By its prose, noise is
# found by another rule ("prose") and leaves the data ("drop").
name: table-3
title: "Table 3: SMOTE, ADASYN and KSMOTE before a tree"
datasets: [glass1, pima, yeast3, yeast6]
samplers:
  - {use: smote, label: SMOTE}
  - {use: adasyn, label: ADASYN}
  - {use: ksmote, label: KSMOTE}
  - {use: ksmote, label: KSMOTE-drop, keep_noise: false}
  - {use: ksmote, label: KSMOTE-prose, noise_rule: prose}
  - {use: ksmote, label: KSMOTE-prose-drop, noise_rule: prose, keep_noise: false}
# The paper names "scikit-learn's C4.5". That library's tree is CART, and real C4.5 is another reading.
classifiers: [{use: cart, criterion: entropy}, c45]
cv: {folds: 10, repeats: 10, copies: apart}
metrics: [gmean, auc]
control: KSMOTE+cart
claims:
  - &best
    says: KSMOTE has the best G-mean, and the best AUC, on 3 of 4 sets
    method: KSMOTE+cart
    rivals: [SMOTE+cart, ADASYN+cart]
    metric: gmean
    sets: 3
    readings:
      drop: {KSMOTE+cart: KSMOTE-drop+cart}
      prose: {KSMOTE+cart: KSMOTE-prose+cart}
      prose-drop: {KSMOTE+cart: KSMOTE-prose-drop+cart}
      C4.5: &c45 {KSMOTE+cart: KSMOTE+c45, SMOTE+cart: SMOTE+c45, ADASYN+cart: ADASYN+c45}
      drop with C4.5: {<<: *c45, KSMOTE+cart: KSMOTE-drop+c45}
      prose with C4.5: {<<: *c45, KSMOTE+cart: KSMOTE-prose+c45}
      prose-drop with C4.5: {<<: *c45, KSMOTE+cart: KSMOTE-prose-drop+c45}
  - {<<: *best, metric: auc}
