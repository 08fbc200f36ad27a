"""The figures that need a fit, which a run computes and stores."""
