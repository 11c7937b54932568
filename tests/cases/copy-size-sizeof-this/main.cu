struct Camera {
    float position[3], zoom;
    void upload() const;
};

__constant__ Camera camera;

void Camera::upload() const { cudaMemcpyToSymbol(camera, this, sizeof(this)); } // expect: copy-size

__global__ void report(float *out) { *out = camera.zoom; }

int main()
{
    float *out;
    cudaMallocHost(&out, sizeof *out);
    Camera{{0, 0, 0}, 2}.upload();
    report<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
