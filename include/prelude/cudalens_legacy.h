// What later toolkits removed, for a unit that misses it. With no database the project's own toolkit is not known,
// and an error would hide the whole function around it from the rules.
#pragma clang system_header

#if __CUDACC_VER_MAJOR__ >= 13
extern "C" cudaError_t cudaThreadSynchronize(void);
extern "C" cudaError_t cudaThreadExit(void);
#endif

#if __CUDACC_VER_MAJOR__ >= 12
struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
};

template <class T, int Shape = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct texture : textureReference {};

template <class T, cudaTextureReadMode Mode> struct __cudalens_texel {
  typedef T type;
};
template <class T> struct __cudalens_texel<T, cudaReadModeNormalizedFloat> {
  typedef float type;
};

#define __CUDALENS_FETCH(name)                                                                               \
  template <class T, int Shape, cudaTextureReadMode Mode, class... Place>                                    \
  __device__ typename __cudalens_texel<T, Mode>::type name(const texture<T, Shape, Mode> &, Place...);
__CUDALENS_FETCH(tex1Dfetch)
__CUDALENS_FETCH(tex1D)
__CUDALENS_FETCH(tex2D)
__CUDALENS_FETCH(tex3D)

template <class... Arguments> cudaError_t cudaBindTexture(size_t *offset, const Arguments &...);
template <class... Arguments> cudaError_t cudaBindTexture2D(size_t *offset, const Arguments &...);
template <class... Arguments> cudaError_t cudaBindTextureToArray(const Arguments &...);
template <class Texture> cudaError_t cudaUnbindTexture(const Texture &);
#endif
