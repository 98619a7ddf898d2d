"""Wrong ideas, told from the learner's own run. No model is written for any one problem."""
