# Wei, Huang and Kang (2019). The report holds the paper's table 3 (the data sets), table 4 (the scores),
# table 1 (the tuned parameters) and figure 3 (robustness). The paper's text names only pima and no scaling:
# the other five sets and `scale: standard` are reconstructed.
title: "Tables 1, 3 and 4: PSO-DEC-IFSVM against six SVMs"
datasets: [pima, haberman, ecoli2, glass1, vehicle1, yeast3]
methods:
  SVM: {classifier: {use: svm, C: 2, gamma: 0.01}}
  FSVM: {classifier: fsvm}
  DEC: {classifier: dec_svm}
  DEC-FSVM: {classifier: dec_fsvm}
  DEC-FSVM-Ju: {classifier: dec_fsvm_ju}
  DEC-IFSVM: {classifier: dec_ifsvm}
  PSO-DEC-IFSVM: {classifier: pso_dec_ifsvm}
  # The memberships' scale is not given. It only changes C, which the swarm chooses anyway.
  FSVM-rescaled: {classifier: {use: fsvm, rescale: true}}
  DEC-FSVM-rescaled: {classifier: {use: dec_fsvm, rescale: true}}
  DEC-FSVM-Ju-rescaled: {classifier: {use: dec_fsvm_ju, rescale: true}}
  DEC-IFSVM-rescaled: {classifier: {use: dec_ifsvm, rescale: true}}
cv: {folds: 10, repeats: 10, copies: apart}
scale: standard
metrics: [gmean, sensitivity, specificity]
control: PSO-DEC-IFSVM
figures:
  - {kind: robustness, metric: gmean}
claims:
  - &step
    says: FSVM improves on the plain SVM
    method: FSVM
    rivals: [SVM]
    metric: gmean
    by: mean
    readings:
      rescaled:
        FSVM: FSVM-rescaled
        DEC-FSVM: DEC-FSVM-rescaled
        DEC-FSVM-Ju: DEC-FSVM-Ju-rescaled
        DEC-IFSVM: DEC-IFSVM-rescaled
  - {<<: *step, says: DEC improves on the plain SVM, method: DEC}
  - {<<: *step, says: DEC-FSVM improves on FSVM and DEC, method: DEC-FSVM, rivals: [FSVM, DEC]}
  - <<: *step
    says: DEC-FSVM-Ju improves on DEC-FSVM
    method: DEC-FSVM-Ju
    rivals: [DEC-FSVM]
    not_testable: &formula The formula of its memberships is ours.
  - <<: *step
    says: DEC-IFSVM improves on DEC-FSVM-Ju
    method: DEC-IFSVM
    rivals: [DEC-FSVM-Ju]
    not_testable: *formula
  - &every
    <<: *step
    says: The swarm improves DEC-IFSVM on all six sets
    method: PSO-DEC-IFSVM
    rivals: [DEC-IFSVM]
    by: sets
    not_testable: Five of the six sets and the swarm's settings are ours.
  - <<: *every
    says: PSO-DEC-IFSVM is best on every set, for a robustness of 6
    rivals: [SVM, FSVM, DEC, DEC-FSVM, DEC-FSVM-Ju, DEC-IFSVM]
    within: 0
