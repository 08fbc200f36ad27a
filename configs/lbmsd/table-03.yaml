title: "Table 3: LBMSD's neighbours k, with 5-NN"
datasets:  # of its nine, the paper names the second, and one "Page"
  [page-blocks0, yeast-0-2-5-7-9_vs_3-6-8, pima, haberman, glass0, vehicle1, ecoli2, yeast3, abalone9-18]
cv: {folds: 5, repeats: 10, copies: apart}
metrics: [auc]
methods:
  LBMSD: {sampler: &sweep {use: lbmsd, sweep: {k_neighbors: [3, 4, 5, 6, 7, 8, 9]}}, classifier: knn}
  LBMSD-eps: {sampler: {<<: *sweep, eps: auto}, classifier: knn}
  LBMSD-raw: {sampler: *sweep, classifier: knn, scale: none}
claims:  # the paper does not say where a high ratio begins, so we take LBMSD's own threshold of 6
  - &claim
    says: k = 5 is best where the imbalance is low
    method: "LBMSD[k_neighbors=5]"
    metric: auc
    by: mean
    within: 0
    datasets: [pima, haberman, glass0, vehicle1, ecoli2]
    readings: {eps auto: {LBMSD: LBMSD-eps}, unscaled: {LBMSD: LBMSD-raw}}
  - <<: *claim
    says: k = 8 is best where the imbalance is high
    method: "LBMSD[k_neighbors=8]"
    datasets: [page-blocks0, yeast-0-2-5-7-9_vs_3-6-8, yeast3, abalone9-18]
