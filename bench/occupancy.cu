// Asks the GPU how many blocks of each launch fit on a multiprocessor. It launches nothing.
// Each line of input is: a cubin, a kernel's mangled name, threads, dynamic shared bytes, our answer.
#include <cuda_runtime.h>

#include <iostream>
#include <string>

static cudaError_t ask(const std::string &cubin, const std::string &name, int threads, int shared, int *blocks) {
  cudaLibrary_t library;
  cudaKernel_t kernel;
  cudaError_t status = cudaLibraryLoadFromFile(&library, cubin.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0);
  if (status)
    return status;
  status = cudaLibraryGetKernel(&kernel, library, name.c_str());
  if (!status && shared)
    status = cudaFuncSetAttribute((const void *)kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared);
  if (!status)
    status = cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads, shared);
  cudaLibraryUnload(library);
  return status;
}

int main() {
  std::string cubin, name;
  int threads, shared, ours, equal = 0, different = 0, refused = 0;
  while (std::cin >> cubin >> name >> threads >> shared >> ours) {
    int blocks = -1;
    cudaError_t status = ask(cubin, name, threads, shared, &blocks);
    ++(status ? refused : blocks == ours ? equal : different);
    if (status || blocks != ours)
      std::cout << name << ", " << threads << " threads, " << shared << " bytes: we say " << ours << ", the GPU "
                << (status ? cudaGetErrorName(status) : std::to_string(blocks)) << '\n';
  }
  std::cout << equal << " equal, " << different << " different, " << refused << " not answered\n";
  return different || !equal;
}
