// The GPU's quicker forms of some functions of kernels/math/math-inl.h, which it must precede. CUDA documents
// errors for them that are within the bounds stated there.
#pragma once

#if defined(__CUDA_ARCH__)
namespace foothill::plain::math {

// clang-format off
__host__ __device__ inline float MulAdd(float a, float b, float sum) { return fmaf(a, b, sum); }
__host__ __device__ inline double MulAdd(double a, double b, double sum) { return fma(a, b, sum); }
__host__ __device__ inline float Expm1(float x) { return expm1f(x); }
__host__ __device__ inline float Log(float x) { return logf(x); }
__host__ __device__ inline float Log1p(float x) { return log1pf(x); }
__host__ __device__ inline float Tanh(float x) { return tanhf(x); }
// clang-format on

}  // namespace foothill::plain::math
#endif
