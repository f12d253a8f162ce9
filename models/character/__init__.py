"""Character expression with a semi-supervised VAE (Yamamoto, Inoue and Kawahara 2023)."""
