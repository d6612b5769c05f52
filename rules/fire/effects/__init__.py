"""What fire does on arrival: the hit, the To Kill DR, IFT results and Residual FP."""
