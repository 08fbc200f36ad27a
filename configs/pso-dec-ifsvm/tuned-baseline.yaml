# Not in the paper, which tunes only its own method. Here DEC gets the same swarm, budget and ranges of C and gamma.
title: PSO-DEC-IFSVM against an equally tuned DEC
datasets: [pima, haberman, ecoli2, glass1, vehicle1, yeast3]
methods:
  PSO-DEC:
    classifier: dec_svm
    tune:
      search: pso
      metric: gmean
      space:
        classifier.C: {low: 0.125, high: 1024, log: true}
        classifier.gamma: {low: 0.0009765625, high: 8, log: true}
  PSO-DEC-IFSVM: {classifier: pso_dec_ifsvm}
cv: {folds: 10, repeats: 10, copies: apart}
scale: standard
metrics: [gmean, sensitivity, specificity]
control: PSO-DEC-IFSVM
