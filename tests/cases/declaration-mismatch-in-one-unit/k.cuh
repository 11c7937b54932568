extern __constant__ float m[8]; // expect: declaration-mismatch
