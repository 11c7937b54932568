int main()
{
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    return properties.clockRate == 0; // expect: removed-api
}
