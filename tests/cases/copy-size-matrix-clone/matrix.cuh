#pragma once
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <typename T> class Matrix {
public:
    Matrix(int r, int c) : rows(r), cols(c) { ck(cudaMalloc(&p, size() * sizeof(T))); }
    Matrix(const Matrix &other) : Matrix(other.rows, other.cols)
    {
        ck(cudaMemcpy(p, other.p, size(), cudaMemcpyDeviceToDevice)); // expect: copy-size
    }
    ~Matrix() { cudaFree(p); }
    size_t size() const { return size_t(rows) * cols; }
    T get(int r, int c) const
    {
        T v;
        ck(cudaMemcpy(&v, p + r * cols + c, sizeof v, cudaMemcpyDeviceToHost));
        return v;
    }
    int rows, cols;
    T *p;
};
