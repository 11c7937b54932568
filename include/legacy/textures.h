// Each header of this folder holds a part of what later toolkits removed, and is read only by a unit that misses one
// of its names. An error would hide the code around it from the rules. This one: references to textures and surfaces.
#pragma clang system_header

#if __CUDALENS_MAJOR__ >= 12 && defined(__CUDACC__)
struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
};
struct surfaceReference {
  cudaChannelFormatDesc channelDesc;
};

template <class T, int Shape = 1, cudaTextureReadMode Mode = cudaReadModeElementType> struct texture : textureReference {
  constexpr texture(int = 0, cudaTextureFilterMode = cudaFilterModePoint, cudaTextureAddressMode = cudaAddressModeClamp)
      : textureReference() {}
};
template <class T, int Shape = 1> struct surface : surfaceReference {};

template <class T, cudaTextureReadMode Mode> struct __cudalens_texel {
  typedef T type;
};
template <class T> struct __cudalens_texel<T, cudaReadModeNormalizedFloat> {
  typedef float type;
};
#define __CUDALENS_NORMALIZED(Narrow, Wide)                                                                  \
  template <> struct __cudalens_texel<Narrow, cudaReadModeNormalizedFloat> {                                 \
    typedef Wide type;                                                                                       \
  };
__CUDALENS_NORMALIZED(char2, float2) __CUDALENS_NORMALIZED(uchar2, float2) __CUDALENS_NORMALIZED(short2, float2)
__CUDALENS_NORMALIZED(ushort2, float2) __CUDALENS_NORMALIZED(char4, float4) __CUDALENS_NORMALIZED(uchar4, float4)
__CUDALENS_NORMALIZED(short4, float4) __CUDALENS_NORMALIZED(ushort4, float4)

#define __CUDALENS_FETCH(name)                                                                               \
  template <class T, int Shape, cudaTextureReadMode Mode, class... Place>                                    \
  __device__ typename __cudalens_texel<T, Mode>::type name(const texture<T, Shape, Mode> &, Place...);
__CUDALENS_FETCH(tex1Dfetch) __CUDALENS_FETCH(tex1D) __CUDALENS_FETCH(tex2D) __CUDALENS_FETCH(tex3D)
__CUDALENS_FETCH(tex1DLayered) __CUDALENS_FETCH(tex2DLayered) __CUDALENS_FETCH(texCubemap) __CUDALENS_FETCH(tex2DLod)

#define __CUDALENS_SURFACE(shape)                                                                            \
  template <class T, int Shape, class... Place> __device__ void shape##write(T, const surface<void, Shape> &, Place...); \
  template <class T, int Shape, class... Place> __device__ void shape##read(T *, const surface<void, Shape> &, Place...); \
  template <class T, int Shape, class... Place> __device__ T shape##read(const surface<void, Shape> &, Place...);
__CUDALENS_SURFACE(surf1D) __CUDALENS_SURFACE(surf2D) __CUDALENS_SURFACE(surf3D) __CUDALENS_SURFACE(surf2DLayered)

template <class... Arguments> cudaError_t cudaBindTexture(size_t *offset, const Arguments &...);
template <class... Arguments> cudaError_t cudaBindTexture2D(size_t *offset, const Arguments &...);
template <class... Arguments> cudaError_t cudaBindTextureToArray(const Arguments &...);
template <class... Arguments> cudaError_t cudaBindTextureToMipmappedArray(const Arguments &...);
template <class... Arguments> cudaError_t cudaBindSurfaceToArray(const Arguments &...);
template <class Texture> cudaError_t cudaUnbindTexture(const Texture &);
cudaError_t cudaGetTextureReference(const textureReference **found, const void *symbol);
#endif
