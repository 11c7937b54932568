extern const __constant__ float t[2]; // expect: undefined-symbol

__global__ void g(float *o, int i) { *o = t[i]; }

int main() {}
