template <class Real> struct Table {
    Real values[4];
};

__constant__ Table<double> table;

__global__ void second(double *out) { *out = table.values[1]; }

int main()
{
    double *out;
    cudaMallocHost(&out, sizeof *out);
    Table<float> host = {{1, 2, 3, 4}};
    cudaMemcpyToSymbol(table, &host, sizeof host); // expect: copy-type
    second<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
