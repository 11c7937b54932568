#pragma once

struct Ray {
  float o, d;
  __device__ Ray(float a, float b);
  __device__ float at(float t) const;
};

__device__ Ray::Ray(float a, float b) : o(a), d(b) {} // expect: header-definition

__device__ float Ray::at(float t) const { return o + t * d; } // expect: header-definition

float trace();
