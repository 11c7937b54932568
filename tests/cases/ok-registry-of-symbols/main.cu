#include <map>
#include <string>
#include <vector>
__constant__ float alpha, beta;
__constant__ int taps[2];

struct Entry {
  const void *symbol;
  size_t size;
};

__device__ float r;

__global__ void k() { r = alpha + beta + taps[1]; }

int main() {
  std::map<std::string, Entry> all = {{"alpha", {&alpha, sizeof alpha}}, {"beta", Entry{&beta, sizeof beta}}};
  float one = 1;
  int two[2] = {2, 2};
  for (auto &[name, entry] : all)
    cudaMemcpyToSymbol(entry.symbol, &one, entry.size);
  std::vector<const void *> more;
  more.push_back(taps);
  cudaMemcpyToSymbol(more[0], two, sizeof two);
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&one, r, 4);
  return one != 4;
}
