"""Fire that goes straight to the IFT: small arms, MG and IFE (A7, A9, D3.5)."""
