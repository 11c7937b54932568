__constant__ float weights[4] = {1, 2, 3, 4};

__global__ void scale(float factor)
{
    for (float &weight : weights) // expect: constant-write
        weight *= factor;
}

int main()
{
    float host[4] = {};
    scale<<<1, 1>>>(2);
    cudaMemcpyFromSymbol(host, weights, sizeof host);
    return host[3] != 8;
}
