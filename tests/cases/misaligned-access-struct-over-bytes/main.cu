struct P {
  double a, b;
};

__constant__ char flag;
__constant__ unsigned char raw[sizeof(P)];
__device__ double result;

__device__ const P &params() { return *reinterpret_cast<const P *>(raw); } // expect: misaligned-access

__global__ void k() { result = params().b + flag; }

int main() {
  P p = {1, 2};
  char z = 0;
  cudaMemcpyToSymbol(flag, &z, 1);
  cudaMemcpyToSymbol(raw, &p, sizeof p);
  k<<<1, 1>>>();
  double h = 0;
  cudaMemcpyFromSymbol(&h, result, 8);
  return h != 2;
}
