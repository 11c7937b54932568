struct Span {
    float begin, end;
};

__constant__ float origin[2]; // expect: never-written
__constant__ float length; // expect: never-written

__global__ void place(float *out)
{
    float2 point = {origin[0], origin[1]};
    Span span = {.begin = 0, .end = length};
    *out = point.y + span.end;
}

int main()
{
    float *out;
    cudaMallocHost(&out, sizeof *out);
    place<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
