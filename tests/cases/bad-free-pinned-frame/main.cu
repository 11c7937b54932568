#include <string.h>
#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

typedef struct { int w, h; unsigned char *host, *dev; } Frame;

__global__ void negate(unsigned char *p, int w) { p[blockIdx.x * w + threadIdx.x] ^= 0xff; }

static void frame_open(Frame *f, int w, int h) {
    f->w = w; f->h = h;
    HANDLE(cudaHostAlloc((void **)&f->host, w * h, cudaHostAllocDefault));
    HANDLE(cudaMalloc((void **)&f->dev, w * h));
}

static void frame_close(Frame *f) {
    HANDLE(cudaFree(f->dev));
    free(f->host); // expect: bad-free
}

int main(void) {
    Frame f;
    frame_open(&f, 320, 240);
    memset(f.host, 15, f.w * f.h);
    HANDLE(cudaMemcpy(f.dev, f.host, f.w * f.h, cudaMemcpyHostToDevice));
    negate<<<f.h, f.w>>>(f.dev, f.w);
    HANDLE(cudaMemcpy(f.host, f.dev, f.w * f.h, cudaMemcpyDeviceToHost));
    int ok = f.host[999] == 240;
    frame_close(&f);
    return !ok;
}
