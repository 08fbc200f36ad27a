title: "Table 4: LBMSD's degree of balance δ, with 5-NN"
datasets:  # of its nine, the paper names the second, and one "Page"
  [page-blocks0, yeast-0-2-5-7-9_vs_3-6-8, pima, haberman, glass0, vehicle1, ecoli2, yeast3, abalone9-18]
cv: {folds: 5, repeats: 10, copies: apart}
metrics: [auc]
methods:
  LBMSD: {sampler: &sweep {use: lbmsd, sweep: {balance: [0.6, 0.7, 0.8, 0.9, 1]}}, classifier: knn}
  LBMSD-eps: {sampler: {<<: *sweep, eps: auto}, classifier: knn}
  LBMSD-raw: {sampler: *sweep, classifier: knn, scale: none}
claims:  # the paper does not say where a high ratio begins, so we take LBMSD's own threshold of 6
  - &claim
    says: δ = 1 does better where the imbalance is low
    method: "LBMSD[balance=1]"
    metric: auc
    by: mean
    within: 0
    datasets: [pima, haberman, glass0, vehicle1, ecoli2]
    readings: {eps auto: {LBMSD: LBMSD-eps}, unscaled: {LBMSD: LBMSD-raw}}
  - <<: *claim
    says: A δ below 1 does better where the imbalance is high
    method: ["LBMSD[balance=0.6]", "LBMSD[balance=0.7]", "LBMSD[balance=0.8]", "LBMSD[balance=0.9]"]
    datasets: [page-blocks0, yeast-0-2-5-7-9_vs_3-6-8, yeast3, abalone9-18]
