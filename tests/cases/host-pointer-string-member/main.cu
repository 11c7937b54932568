#include <string>

struct Needle {
  const char *text;
  int length;
};

__constant__ Needle needle;
__device__ int first;

__global__ void k() { first = needle.text[0]; }

int main() {
  std::string s = "abc";
  Needle n;
  n.text = s.c_str();
  n.length = 3;
  cudaMemcpyToSymbol(needle, &n, sizeof n); // expect: host-pointer
  k<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
