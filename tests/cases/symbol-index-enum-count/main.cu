enum Axis { X, Y, AXES };
struct Box { int size[AXES]; int volume; };
__constant__ Box box = {{1, 1}, 9};
__global__ void probe(int *out) { *out = box.size[AXES]; } // expect: symbol-index

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
