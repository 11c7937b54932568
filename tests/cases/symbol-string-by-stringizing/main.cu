#define UPLOAD(name, value) cudaMemcpyToSymbol(#name, &value, sizeof(value))
__constant__ int size;

int main() {
  int n = 1;
  return UPLOAD(size, n); // expect: symbol-string
}
