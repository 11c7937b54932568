#include <cuda_runtime.h>
struct Counts {
    enum Kind { DEVICE, MANAGED } kind;
    int *values;
    void allocate();
    void clear();
};
void Counts::allocate() {
    kind = DEVICE;
    cudaMalloc(&values, 4 * sizeof(int));
}
void Counts::clear() {
    if (kind == DEVICE) cudaMemset(values, 0, 4 * sizeof(int));
    else for (int i = 0; i < 4; i++) values[i] = 0;
}
