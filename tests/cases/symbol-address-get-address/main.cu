__device__ int flag;

int main() {
  void *p = nullptr;
  return cudaGetSymbolAddress(&p, &flag); // expect: symbol-address
}
