__device__ float table[4] = {1, 2, 3, 4};
__device__ float result;

struct View {
  float *data;
};

__global__ void first(View v) { result = v.data[0]; }

int main() {
  View v = {table};
  float h = 0;
  cudaGetSymbolAddress((void **)&v.data, table);
  first<<<1, 1>>>(v);
  cudaMemcpyFromSymbol(&h, result, 4);
  return h != 1;
}
