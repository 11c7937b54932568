__constant__ float m[3][3] = {{1}};
__global__ void k(float *o) { *o = m[2][3]; } // expect: symbol-index
int main() { k<<<1, 1>>>(nullptr); }
