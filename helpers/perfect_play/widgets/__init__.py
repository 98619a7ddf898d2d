"""Controls around a drawing, the state behind them, and the reading of typed input."""
