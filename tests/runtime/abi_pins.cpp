// The names, numbers and prototypes that existing programs were compiled against. Compiling this is the test.
#include <acl/acl.h>
#include <acl/acl_op_compiler.h>
#include <aclnn/acl_meta.h>
#include <aclnn/aclnn_base.h>
#include <aclnnop/aclnn_range.h>
#include <aclnnop/aclnn_scatter.h>
#include <aclnnop/aclnn_sort.h>
#include <aclnnop/aclnn_stateless_exponential.h>
#include <aclnnop/aclnn_svd.h>

#if defined(ACLNN_SUCCESS) || defined(ACLNN_ERR_PARAM_NULLPTR) || defined(ACLNN_ERR_PARAM_INVALID) || \
    defined(ACLNN_ERR_RUNTIME_ERROR) || defined(ACLNN_ERR_INNER) || defined(ACLNN_ERR_INNER_NULLPTR)
#error "Only op_errno.h may define the ACLNN_ macros, because programs define some themselves."
#endif

#include <aclnn/opdev/op_errno.h>

#include <type_traits>

namespace {

template <class Expected, class Actual>
constexpr bool Is(Actual* /*function*/) {
  return std::is_same_v<Expected, Actual>;
}

// Converts to int, as a scoped enum would not, and is passed as one.
template <class Enum>
constexpr bool kIsPlainEnum = std::is_enum_v<Enum>&& std::is_convertible_v<Enum, int> &&
                              sizeof(Enum) == sizeof(int);

// Types.
static_assert(std::is_same_v<aclError, int>);
static_assert(std::is_same_v<aclnnStatus, int32_t>);
static_assert(std::is_same_v<aclFloat16, uint16_t>);
static_assert(std::is_same_v<aclrtStream, void*>);
static_assert(std::is_same_v<aclrtEvent, void*>);
static_assert(std::is_same_v<aclrtContext, void*>);
static_assert(std::is_same_v<aclTensor, struct aclTensor>);
static_assert(std::is_same_v<aclScalar, struct aclScalar>);
static_assert(std::is_same_v<aclIntArray, struct aclIntArray>);
static_assert(std::is_same_v<aclFloatArray, struct aclFloatArray>);
static_assert(std::is_same_v<aclBoolArray, struct aclBoolArray>);
static_assert(std::is_same_v<aclTensorList, struct aclTensorList>);
static_assert(std::is_same_v<aclScalarList, struct aclScalarList>);
static_assert(std::is_same_v<aclOpExecutor, struct aclOpExecutor>);

static_assert(kIsPlainEnum<aclDataType>);
static_assert(aclDataType::ACL_DT_UNDEFINED == -1);
static_assert(aclDataType::ACL_FLOAT == 0);
static_assert(aclDataType::ACL_FLOAT16 == 1);
static_assert(aclDataType::ACL_INT8 == 2);
static_assert(aclDataType::ACL_INT32 == 3);
static_assert(aclDataType::ACL_UINT8 == 4);
static_assert(aclDataType::ACL_INT16 == 6);
static_assert(aclDataType::ACL_UINT16 == 7);
static_assert(aclDataType::ACL_UINT32 == 8);
static_assert(aclDataType::ACL_INT64 == 9);
static_assert(aclDataType::ACL_UINT64 == 10);
static_assert(aclDataType::ACL_DOUBLE == 11);
static_assert(aclDataType::ACL_BOOL == 12);
static_assert(aclDataType::ACL_STRING == 13);
static_assert(aclDataType::ACL_COMPLEX64 == 16);
static_assert(aclDataType::ACL_COMPLEX128 == 17);
static_assert(aclDataType::ACL_BF16 == 27);
static_assert(aclDataType::ACL_INT4 == 29);
static_assert(aclDataType::ACL_UINT1 == 30);
static_assert(aclDataType::ACL_COMPLEX32 == 33);

static_assert(kIsPlainEnum<aclFormat>);
static_assert(aclFormat::ACL_FORMAT_UNDEFINED == -1);
static_assert(aclFormat::ACL_FORMAT_NCHW == 0);
static_assert(aclFormat::ACL_FORMAT_NHWC == 1);
static_assert(aclFormat::ACL_FORMAT_ND == 2);
static_assert(aclFormat::ACL_FORMAT_NC1HWC0 == 3);
static_assert(aclFormat::ACL_FORMAT_FRACTAL_Z == 4);
static_assert(aclFormat::ACL_FORMAT_NC1HWC0_C04 == 12);
static_assert(aclFormat::ACL_FORMAT_HWCN == 16);
static_assert(aclFormat::ACL_FORMAT_NDHWC == 27);
static_assert(aclFormat::ACL_FORMAT_FRACTAL_NZ == 29);
static_assert(aclFormat::ACL_FORMAT_NCDHW == 30);
static_assert(aclFormat::ACL_FORMAT_NDC1HWC0 == 32);
static_assert(aclFormat::ACL_FRACTAL_Z_3D == 33);
static_assert(aclFormat::ACL_FORMAT_NC == 35);
static_assert(aclFormat::ACL_FORMAT_NCL == 47);

static_assert(kIsPlainEnum<aclrtMemcpyKind>);
static_assert(aclrtMemcpyKind::ACL_MEMCPY_HOST_TO_HOST == 0);
static_assert(aclrtMemcpyKind::ACL_MEMCPY_HOST_TO_DEVICE == 1);
static_assert(aclrtMemcpyKind::ACL_MEMCPY_DEVICE_TO_HOST == 2);
static_assert(aclrtMemcpyKind::ACL_MEMCPY_DEVICE_TO_DEVICE == 3);
static_assert(aclrtMemcpyKind::ACL_MEMCPY_DEFAULT == 4);

static_assert(kIsPlainEnum<aclrtMemMallocPolicy>);
static_assert(aclrtMemMallocPolicy::ACL_MEM_MALLOC_HUGE_FIRST == 0);
static_assert(aclrtMemMallocPolicy::ACL_MEM_MALLOC_HUGE_ONLY == 1);
static_assert(aclrtMemMallocPolicy::ACL_MEM_MALLOC_NORMAL_ONLY == 2);
static_assert(aclrtMemMallocPolicy::ACL_MEM_MALLOC_HUGE_FIRST_P2P == 3);
static_assert(aclrtMemMallocPolicy::ACL_MEM_MALLOC_HUGE_ONLY_P2P == 4);
static_assert(aclrtMemMallocPolicy::ACL_MEM_MALLOC_NORMAL_ONLY_P2P == 5);
static_assert(aclrtMemMallocPolicy::ACL_MEM_MALLOC_HUGE1G_ONLY == 6);
static_assert(aclrtMemMallocPolicy::ACL_MEM_MALLOC_HUGE1G_ONLY_P2P == 7);
static_assert(aclrtMemMallocPolicy::ACL_MEM_TYPE_LOW_BAND_WIDTH == 0x100);
static_assert(aclrtMemMallocPolicy::ACL_MEM_TYPE_HIGH_BAND_WIDTH == 0x1000);

static_assert(kIsPlainEnum<aclrtMemAttr>);
static_assert(aclrtMemAttr::ACL_DDR_MEM == 0);
static_assert(aclrtMemAttr::ACL_HBM_MEM == 1);
static_assert(aclrtMemAttr::ACL_DDR_MEM_HUGE == 2);
static_assert(aclrtMemAttr::ACL_DDR_MEM_NORMAL == 3);
static_assert(aclrtMemAttr::ACL_HBM_MEM_HUGE == 4);
static_assert(aclrtMemAttr::ACL_HBM_MEM_NORMAL == 5);
static_assert(aclrtMemAttr::ACL_DDR_MEM_P2P_HUGE == 6);
static_assert(aclrtMemAttr::ACL_DDR_MEM_P2P_NORMAL == 7);
static_assert(aclrtMemAttr::ACL_HBM_MEM_P2P_HUGE == 8);
static_assert(aclrtMemAttr::ACL_HBM_MEM_P2P_NORMAL == 9);
static_assert(aclrtMemAttr::ACL_HBM_MEM_HUGE1G == 10);
static_assert(aclrtMemAttr::ACL_HBM_MEM_P2P_HUGE1G == 11);
static_assert(aclrtMemAttr::ACL_MEM_NORMAL == 12);
static_assert(aclrtMemAttr::ACL_MEM_HUGE == 13);
static_assert(aclrtMemAttr::ACL_MEM_HUGE1G == 14);
static_assert(aclrtMemAttr::ACL_MEM_P2P_NORMAL == 15);
static_assert(aclrtMemAttr::ACL_MEM_P2P_HUGE == 16);
static_assert(aclrtMemAttr::ACL_MEM_P2P_HUGE1G == 17);

static_assert(kIsPlainEnum<aclrtRunMode>);
static_assert(aclrtRunMode::ACL_DEVICE == 0);
static_assert(aclrtRunMode::ACL_HOST == 1);

static_assert(kIsPlainEnum<aclrtStreamStatus>);
static_assert(aclrtStreamStatus::ACL_STREAM_STATUS_COMPLETE == 0);
static_assert(aclrtStreamStatus::ACL_STREAM_STATUS_NOT_READY == 1);

static_assert(kIsPlainEnum<aclrtEventRecordedStatus>);
static_assert(aclrtEventRecordedStatus::ACL_EVENT_RECORDED_STATUS_NOT_READY == 0);
static_assert(aclrtEventRecordedStatus::ACL_EVENT_RECORDED_STATUS_COMPLETE == 1);

static_assert(kIsPlainEnum<aclSysParamOpt>);
static_assert(aclSysParamOpt::ACL_OPT_DETERMINISTIC == 0 && ACL_OPT_STRONG_CONSISTENCY == 2);
static_assert(ACL_RT_OVERFLOW_MODE_SATURATION == 0 && ACL_RT_OVERFLOW_MODE_INFNAN == 1);
static_assert(ACL_DEVICE_INFO_UNDEFINED == -1 && ACL_DEVICE_INFO_AI_CORE_NUM == 0 &&
              ACL_DEVICE_INFO_L2_SIZE == 2);
static_assert(ACL_DEBUG == 0 && ACL_ERROR == 3);

static_assert(kIsPlainEnum<aclrtLastErrLevel>);
static_assert(aclrtLastErrLevel::ACL_RT_THREAD_LEVEL == 0);

static_assert(kIsPlainEnum<aclrtCallbackBlockType>);
static_assert(aclrtCallbackBlockType::ACL_CALLBACK_NO_BLOCK == 0);
static_assert(aclrtCallbackBlockType::ACL_CALLBACK_BLOCK == 1);

static_assert(kIsPlainEnum<aclrtHostRegisterType>);
static_assert(aclrtHostRegisterType::ACL_HOST_REGISTER_MAPPED == 0);

static_assert(kIsPlainEnum<aclopEngineType>);
static_assert(aclopEngineType::ACL_ENGINE_SYS == 0);
static_assert(aclopEngineType::ACL_ENGINE_AICORE == 1);
static_assert(aclopEngineType::ACL_ENGINE_VECTOR == 2);

static_assert(kIsPlainEnum<aclopCompileType>);
static_assert(aclopCompileType::ACL_COMPILE_SYS == 0);
static_assert(aclopCompileType::ACL_COMPILE_UNREGISTERED == 1);

static_assert(kIsPlainEnum<aclrtMemLocationType>);
static_assert(aclrtMemLocationType::ACL_MEM_LOCATION_TYPE_HOST == 0);
static_assert(aclrtMemLocationType::ACL_MEM_LOCATION_TYPE_DEVICE == 1);
static_assert(aclrtMemLocationType::ACL_MEM_LOCATION_TYPE_UNREGISTERED == 2);
static_assert(aclrtMemLocationType::ACL_MEM_LOCATION_TYPE_MANAGED == 3);
static_assert(aclrtMemLocationType::ACL_MEM_LOCATION_TYPE_HOST_NUMA == 4);

static_assert(sizeof(struct aclrtMemLocation) == 8 && offsetof(aclrtMemLocation, type) == 4);
static_assert(sizeof(struct aclrtMemcpyBatchAttr) == 32 && offsetof(aclrtMemcpyBatchAttr, srcLoc) == 8);

// Flags and result codes.
static_assert(ACL_EVENT_SYNC == 1);
static_assert(ACL_EVENT_CAPTURE_STREAM_PROGRESS == 2);
static_assert(ACL_EVENT_TIME_LINE == 8);
static_assert(ACL_STREAM_FAST_LAUNCH == 1);
static_assert(ACL_STREAM_FAST_SYNC == 2);
static_assert(ACL_STREAM_PERSISTENT == 4);
static_assert(ACL_STREAM_HUGE == 8);
static_assert(ACL_STREAM_CPU_SCHEDULE == 0x10);
static_assert(ACL_STREAM_DEVICE_USE_ONLY == 0x20);
static_assert(ACL_HOST_REG_MAPPED == 2);
static_assert(ACL_HOST_REG_PINNED == 0x10000000);
static_assert(ACL_SUCCESS == 0);
static_assert(ACL_ERROR_NONE == 0);
static_assert(ACLNN_SUCCESS == 0);
static_assert(ACL_ERROR_INVALID_PARAM == 100000);
static_assert(ACL_ERROR_UNINITIALIZE == 100001);
static_assert(ACL_ERROR_REPEAT_INITIALIZE == 100002);
static_assert(ACL_ERROR_INVALID_FILE == 100003);
static_assert(ACL_ERROR_WRITE_FILE == 100004);
static_assert(ACL_ERROR_INVALID_FILE_SIZE == 100005);
static_assert(ACL_ERROR_PARSE_FILE == 100006);
static_assert(ACL_ERROR_FILE_MISSING_ATTR == 100007);
static_assert(ACL_ERROR_FILE_ATTR_INVALID == 100008);
static_assert(ACL_ERROR_OP_TYPE_NOT_MATCH == 100020);
static_assert(ACL_ERROR_OP_INPUT_NOT_MATCH == 100021);
static_assert(ACL_ERROR_OP_OUTPUT_NOT_MATCH == 100022);
static_assert(ACL_ERROR_OP_ATTR_NOT_MATCH == 100023);
static_assert(ACL_ERROR_REPEAT_FINALIZE == 100037);
static_assert(ACL_ERROR_BAD_ALLOC == 200000);
static_assert(ACL_ERROR_FEATURE_UNSUPPORTED == 200006);
static_assert(ACL_ERROR_INTERNAL_ERROR == 500000);
static_assert(ACL_ERROR_FAILURE == 500001);
static_assert(ACL_ERROR_RT_PARAM_INVALID == 107000);
static_assert(ACL_ERROR_RT_INVALID_DEVICEID == 107001);
static_assert(ACL_ERROR_RT_CONTEXT_NULL == 107002);
static_assert(ACL_ERROR_RT_STREAM_CONTEXT == 107003);
static_assert(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID == 107006);
static_assert(ACL_ERROR_RT_INVALID_HANDLE == 107017);
static_assert(ACL_ERROR_RT_FEATURE_NOT_SUPPORT == 207000);
static_assert(ACL_ERROR_RT_MEMORY_ALLOCATION == 207001);
static_assert(ACL_ERROR_RT_NO_DEVICE == 207004);
static_assert(ACL_ERROR_RT_INTERNAL_ERROR == 507000);
static_assert(ACL_ERROR_RT_CONTEXT_RELEASE_ERROR == 507007);
static_assert(ACL_ERROR_RT_AICPU_EXCEPTION == 507018);
static_assert(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT == 507046);
static_assert(ACL_ERROR_RT_STREAM_SUBSCRIBE == 107011);
static_assert(ACL_ERROR_RT_THREAD_SUBSCRIBE == 107012);
static_assert(ACL_ERROR_RT_STREAM_NO_CB_REG == 107015);
static_assert(ACL_ERROR_RT_NO_STREAM_RESOURCE == 207008);
static_assert(ACL_ERROR_RT_REPORT_TIMEOUT == 507012);
static_assert(ACL_ERROR_RT_EVENT_SYNC_TIMEOUT == 507047);
static_assert(ACLNN_ERR_PARAM_NULLPTR == 161001);
static_assert(ACLNN_ERR_PARAM_INVALID == 161002);
static_assert(ACLNN_ERR_RUNTIME_ERROR == 361001);
static_assert(ACLNN_ERR_INNER == 561000);
static_assert(ACLNN_ERR_INNER_NULLPTR == 561103);

// Descriptors and executors.
static_assert(Is<aclTensor*(const int64_t*, uint64_t, aclDataType, const int64_t*, int64_t, aclFormat,
                            const int64_t*, uint64_t, void*)>(aclCreateTensor));
static_assert(Is<aclScalar*(void*, aclDataType)>(aclCreateScalar));
static_assert(Is<aclIntArray*(const int64_t*, uint64_t)>(aclCreateIntArray));
static_assert(Is<aclFloatArray*(const float*, uint64_t)>(aclCreateFloatArray));
static_assert(Is<aclBoolArray*(const bool*, uint64_t)>(aclCreateBoolArray));
static_assert(Is<aclTensorList*(const aclTensor* const*, uint64_t)>(aclCreateTensorList));
static_assert(Is<aclScalarList*(const aclScalar* const*, uint64_t)>(aclCreateScalarList));
static_assert(Is<aclnnStatus(const aclTensor*)>(aclDestroyTensor));
static_assert(Is<aclnnStatus(const aclScalar*)>(aclDestroyScalar));
static_assert(Is<aclnnStatus(const aclIntArray*)>(aclDestroyIntArray));
static_assert(Is<aclnnStatus(const aclFloatArray*)>(aclDestroyFloatArray));
static_assert(Is<aclnnStatus(const aclBoolArray*)>(aclDestroyBoolArray));
static_assert(Is<aclnnStatus(const aclTensorList*)>(aclDestroyTensorList));
static_assert(Is<aclnnStatus(const aclScalarList*)>(aclDestroyScalarList));
static_assert(Is<aclnnStatus(const aclIntArray*, uint64_t*)>(aclGetIntArraySize));
static_assert(Is<aclnnStatus(const aclFloatArray*, uint64_t*)>(aclGetFloatArraySize));
static_assert(Is<aclnnStatus(const aclBoolArray*, uint64_t*)>(aclGetBoolArraySize));
static_assert(Is<aclnnStatus(const aclTensorList*, uint64_t*)>(aclGetTensorListSize));
static_assert(Is<aclnnStatus(const aclScalarList*, uint64_t*)>(aclGetScalarListSize));
static_assert(Is<aclnnStatus(const aclTensor*, int64_t**, uint64_t*)>(aclGetViewShape));
static_assert(Is<aclnnStatus(const aclTensor*, int64_t**, uint64_t*)>(aclGetStorageShape));
static_assert(Is<aclnnStatus(const aclTensor*, int64_t**, uint64_t*)>(aclGetViewStrides));
static_assert(Is<aclnnStatus(const aclTensor*, int64_t*)>(aclGetViewOffset));
static_assert(Is<aclnnStatus(const aclTensor*, aclFormat*)>(aclGetFormat));
static_assert(Is<aclnnStatus(const aclTensor*, aclDataType*)>(aclGetDataType));
static_assert(Is<aclnnStatus(const aclTensor*, void**)>(aclGetRawTensorAddr));
static_assert(Is<aclnnStatus(aclTensor*, void*)>(aclSetRawTensorAddr));
static_assert(Is<aclnnStatus(aclOpExecutor*)>(aclSetAclOpExecutorRepeatable));
static_assert(Is<aclnnStatus(aclOpExecutor*)>(aclDestroyAclOpExecutor));
static_assert(Is<aclnnStatus(aclOpExecutor*, size_t, aclTensor*, void*)>(aclSetInputTensorAddr));
static_assert(Is<aclnnStatus(aclOpExecutor*, size_t, aclTensor*, void*)>(aclSetOutputTensorAddr));
static_assert(Is<aclnnStatus(aclOpExecutor*, size_t, aclTensor*, void*)>(aclSetTensorAddr));
static_assert(Is<aclnnStatus(aclOpExecutor*, size_t, aclTensor*, void*)>(AclSetInputTensorAddr));
static_assert(Is<aclnnStatus(aclOpExecutor*, size_t, aclTensor*, void*)>(AclSetOutputTensorAddr));
static_assert(Is<aclnnStatus(aclOpExecutor*, size_t, aclTensor*, void*)>(AclSetTensorAddr));
static_assert(Is<aclnnStatus(const char*)>(aclnnInit));
static_assert(Is<aclnnStatus()>(aclnnFinalize));

// Devices, streams, events and memory.
static_assert(Is<const char*()>(aclGetRecentErrMsg));
static_assert(Is<const char*()>(aclrtGetSocName));
static_assert(Is<size_t(aclDataType)>(aclDataTypeSize));
static_assert(Is<float(aclFloat16)>(aclFloat16ToFloat));
static_assert(Is<aclFloat16(float)>(aclFloatToFloat16));
static_assert(Is<aclError(const char*)>(aclInit));
static_assert(Is<aclError()>(aclFinalize));
static_assert(Is<aclError()>(aclrtSynchronizeDevice));
static_assert(Is<aclError(int32_t*, int32_t*, int32_t*)>(aclrtGetVersion));
static_assert(Is<aclError(aclrtRunMode*)>(aclrtGetRunMode));
static_assert(Is<aclError(int32_t)>(aclrtSetDevice));
static_assert(Is<aclError(int32_t)>(aclrtResetDevice));
static_assert(Is<aclError(int32_t*)>(aclrtGetDevice));
static_assert(Is<aclError(uint32_t*)>(aclrtGetDeviceCount));
static_assert(Is<aclError(aclrtContext*, int32_t)>(aclrtCreateContext));
static_assert(Is<aclError(aclrtContext)>(aclrtDestroyContext));
static_assert(Is<aclError(aclrtContext)>(aclrtSetCurrentContext));
static_assert(Is<aclError(aclrtContext*)>(aclrtGetCurrentContext));
static_assert(Is<aclError(aclSysParamOpt, int64_t)>(aclrtCtxSetSysParamOpt));
static_assert(Is<aclError(aclSysParamOpt, int64_t*)>(aclrtCtxGetSysParamOpt));
static_assert(Is<aclError(aclSysParamOpt, int64_t*)>(aclrtGetSysParamOpt));
static_assert(Is<aclError(aclrtFloatOverflowMode)>(aclrtSetDeviceSatMode));
static_assert(Is<aclError(uint32_t)>(aclrtSetOpExecuteTimeOut));
static_assert(Is<aclError(uint32_t, aclDeviceInfo, int64_t*)>(aclGetDeviceCapability));
static_assert(Is<aclError(void**, size_t, aclrtMemMallocPolicy)>(aclrtMallocAlign32));
static_assert(Is<aclError(aclrtStream*)>(aclrtCreateStream));
static_assert(Is<aclError(aclrtStream*, uint32_t, uint32_t)>(aclrtCreateStreamWithConfig));
static_assert(Is<aclError(aclrtStream)>(aclrtDestroyStream));
static_assert(Is<aclError(aclrtStream)>(aclrtSynchronizeStream));
static_assert(Is<aclError(aclrtStream, int32_t)>(aclrtSynchronizeStreamWithTimeout));
static_assert(Is<aclError(aclrtStream, aclrtStreamStatus*)>(aclrtStreamQuery));
static_assert(Is<aclError(aclrtStream, aclrtEvent)>(aclrtStreamWaitEvent));
static_assert(Is<aclError(aclrtStream, void (*)(void*), void*)>(aclrtLaunchHostFunc));
static_assert(Is<aclError(aclrtEvent*)>(aclrtCreateEvent));
static_assert(Is<aclError(aclrtEvent*, uint32_t)>(aclrtCreateEventWithFlag));
static_assert(Is<aclError(aclrtEvent*, uint32_t)>(aclrtCreateEventExWithFlag));
static_assert(Is<aclError(aclrtEvent)>(aclrtDestroyEvent));
static_assert(Is<aclError(aclrtEvent)>(aclrtSynchronizeEvent));
static_assert(Is<aclError(aclrtEvent, aclrtStream)>(aclrtRecordEvent));
static_assert(Is<aclError(aclrtEvent, aclrtStream)>(aclrtResetEvent));
static_assert(Is<aclError(aclrtEvent, aclrtEventRecordedStatus*)>(aclrtQueryEventStatus));
static_assert(Is<aclError(float*, aclrtEvent, aclrtEvent)>(aclrtEventElapsedTime));
static_assert(Is<aclError(void**, size_t, aclrtMemMallocPolicy)>(aclrtMalloc));
static_assert(Is<aclError(void**, size_t)>(aclrtMallocHost));
static_assert(Is<aclError(void*)>(aclrtFree));
static_assert(Is<aclError(void*)>(aclrtFreeHost));
static_assert(Is<aclError(aclrtMemAttr, size_t*, size_t*)>(aclrtGetMemInfo));
static_assert(Is<aclError(void*, size_t, const void*, size_t, aclrtMemcpyKind)>(aclrtMemcpy));
static_assert(
    Is<aclError(void*, size_t, const void*, size_t, aclrtMemcpyKind, aclrtStream)>(aclrtMemcpyAsync));
static_assert(
    Is<aclError(void*, size_t, const void*, size_t, size_t, size_t, aclrtMemcpyKind)>(aclrtMemcpy2d));
static_assert(Is<aclError(void*, size_t, const void*, size_t, size_t, size_t, aclrtMemcpyKind, aclrtStream)>(
    aclrtMemcpy2dAsync));
static_assert(Is<aclError(void*, size_t, int32_t, size_t)>(aclrtMemset));
static_assert(Is<aclError(void*, size_t, int32_t, size_t, aclrtStream)>(aclrtMemsetAsync));
static_assert(Is<aclError(int32_t)>(aclrtResetDeviceForce));
static_assert(Is<aclError(aclrtStream)>(aclrtDestroyStreamForce));
static_assert(Is<aclError(int32_t)>(aclrtSynchronizeDeviceWithTimeout));
static_assert(Is<aclError(aclrtEvent, int32_t)>(aclrtSynchronizeEventWithTimeout));
static_assert(Is<aclError(aclrtLastErrLevel)>(aclrtGetLastError));
static_assert(Is<aclError(aclrtLastErrLevel)>(aclrtPeekAtLastError));
static_assert(Is<aclError(void*, uint64_t, aclrtHostRegisterType, void**)>(aclrtHostRegister));
static_assert(Is<aclError(void*, uint64_t, uint32_t)>(aclrtHostRegisterV2));
static_assert(Is<aclError(void*, void**, uint32_t)>(aclrtHostGetDevicePointer));
static_assert(Is<aclError(void*)>(aclrtHostUnregister));
static_assert(Is<aclError(uint64_t, aclrtStream)>(aclrtSubscribeReport));
static_assert(Is<aclError(uint64_t, aclrtStream)>(aclrtUnSubscribeReport));
static_assert(Is<aclError(void (*)(void*), void*, aclrtCallbackBlockType, aclrtStream)>(aclrtLaunchCallback));
static_assert(Is<aclError(int32_t)>(aclrtProcessReport));
static_assert(Is<aclError(void**, size_t*, void**, size_t*, size_t, aclrtMemcpyBatchAttr*, size_t*, size_t,
                          size_t*)>(aclrtMemcpyBatch));
static_assert(Is<aclError(void**, size_t*, void**, size_t*, size_t, aclrtMemcpyBatchAttr*, size_t*, size_t,
                          size_t*, aclrtStream)>(aclrtMemcpyBatchAsync));

// The older single-operator API.
static_assert(Is<aclDataBuffer*(void*, size_t)>(aclCreateDataBuffer));
static_assert(Is<aclError(const aclDataBuffer*)>(aclDestroyDataBuffer));
static_assert(Is<void*(const aclDataBuffer*)>(aclGetDataBufferAddr));
static_assert(Is<size_t(const aclDataBuffer*)>(aclGetDataBufferSizeV2));
static_assert(Is<aclTensorDesc*(aclDataType, int, const int64_t*, aclFormat)>(aclCreateTensorDesc));
static_assert(Is<void(const aclTensorDesc*)>(aclDestroyTensorDesc));
static_assert(Is<void(aclTensorDesc*, const char*)>(aclSetTensorDescName));
static_assert(Is<aclError(aclTensorDesc*, aclFormat)>(aclSetTensorFormat));
static_assert(Is<aclError(aclTensorDesc*, aclMemType)>(aclSetTensorPlaceMent));
static_assert(Is<aclError(aclTensorDesc*, int, const int64_t*)>(aclSetTensorShape));
static_assert(Is<size_t(const aclTensorDesc*)>(aclGetTensorDescNumDims));
static_assert(Is<size_t(const aclTensorDesc*)>(aclGetTensorDescSize));
static_assert(Is<aclError(const aclTensorDesc*, size_t, int64_t*)>(aclGetTensorDescDimV2));
static_assert(Is<aclFormat(const aclTensorDesc*)>(aclGetTensorDescFormat));
static_assert(Is<aclDataType(const aclTensorDesc*)>(aclGetTensorDescType));
static_assert(Is<aclopAttr*()>(aclopCreateAttr));
static_assert(Is<void(const aclopAttr*)>(aclopDestroyAttr));
static_assert(Is<aclError(aclopAttr*, const char*, uint8_t)>(aclopSetAttrBool));
static_assert(Is<aclError(aclopAttr*, const char*, int64_t)>(aclopSetAttrInt));
static_assert(Is<aclError(aclopAttr*, const char*, float)>(aclopSetAttrFloat));
static_assert(Is<aclError(aclopAttr*, const char*, const char*)>(aclopSetAttrString));
static_assert(Is<aclError(aclopAttr*, const char*, aclDataType)>(aclopSetAttrDataType));
static_assert(Is<aclError(aclopAttr*, const char*, int, const uint8_t*)>(aclopSetAttrListBool));
static_assert(Is<aclError(aclopAttr*, const char*, int, const int64_t*)>(aclopSetAttrListInt));
static_assert(Is<aclError(aclopAttr*, const char*, int, const float*)>(aclopSetAttrListFloat));
static_assert(
    Is<aclError(aclopAttr*, const char*, int, const int*, const int64_t* const*)>(aclopSetAttrListListInt));
static_assert(
    Is<aclError(const char*, int, const aclTensorDesc* const*, const aclDataBuffer* const*, int,
                const aclTensorDesc* const*, aclDataBuffer* const*, const aclopAttr*, aclopEngineType,
                aclopCompileType, const char*, aclrtStream)>(aclopCompileAndExecute));

// Virtual memory, peer access and graphs.
static_assert(ACL_ERROR_RT_CAPTURE_DEPENDENCY == 107024);
static_assert(ACL_ERROR_RT_STREAM_UNJOINED == 107025);
static_assert(ACL_ERROR_RT_MODEL_CAPTURED == 107026);
static_assert(ACL_ERROR_RT_STREAM_CAPTURED == 107027);
static_assert(ACL_ERROR_RT_EVENT_CAPTURED == 107028);
static_assert(ACL_ERROR_RT_STREAM_NOT_CAPTURED == 107029);
static_assert(ACL_ERROR_RT_CAPTURE_MODE_NOT_SUPPORT == 107030);
static_assert(ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT == 107031);
static_assert(ACL_ERROR_RT_STREAM_CAPTURE_UNMATCHED == 107036);
static_assert(ACL_ERROR_RT_MODEL_RUNNING == 107037);
static_assert(ACL_ERROR_RT_STREAM_CAPTURE_WRONG_THREAD == 107038);
static_assert(ACL_ERROR_RT_CAPTURE_MODE_BLOCK_ASYNC == 107041);
static_assert(ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED == 507903);
static_assert(ACL_MEM_HANDLE_TYPE_NONE == 0 && ACL_MEM_ALLOCATION_TYPE_PINNED == 0);
static_assert(ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM == 0 && ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED == 1 &&
              ACL_RT_MEM_ALLOC_GRANULARITY_UNDEF == 0xFFFF);
static_assert(ACL_MODEL_RI_CAPTURE_MODE_GLOBAL == 0 && ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL == 1 &&
              ACL_MODEL_RI_CAPTURE_MODE_RELAXED == 2);
static_assert(ACL_MODEL_RI_CAPTURE_STATUS_NONE == 0 && ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE == 1 &&
              ACL_MODEL_RI_CAPTURE_STATUS_INVALIDATED == 2);
static_assert(offsetof(aclrtPhysicalMemProp, allocationType) == 4 &&
              offsetof(aclrtPhysicalMemProp, memAttr) == 8 &&
              offsetof(aclrtPhysicalMemProp, location) == 12 &&
              offsetof(aclrtPhysicalMemProp, reserve) == 24);
static_assert(Is<aclError(aclrtPhysicalMemProp*, aclrtMemGranularityOptions, size_t*)>(
    aclrtMemGetAllocationGranularity));
static_assert(Is<aclError(void**, size_t, const aclrtPhysicalMemProp*, uint64_t)>(aclrtMallocPhysical));
static_assert(Is<aclError(void*)>(aclrtFreePhysical));
static_assert(Is<aclError(void**, size_t, size_t, void*, uint64_t)>(aclrtReserveMemAddress));
static_assert(Is<aclError(void*)>(aclrtReleaseMemAddress));
static_assert(Is<aclError(void*, size_t, size_t, void*, uint64_t)>(aclrtMapMem));
static_assert(Is<aclError(void*)>(aclrtUnmapMem));
static_assert(Is<aclError(int32_t*, int32_t, int32_t)>(aclrtDeviceCanAccessPeer));
static_assert(Is<aclError(int32_t, uint32_t)>(aclrtDeviceEnablePeerAccess));
static_assert(Is<aclError(int32_t)>(aclrtDeviceDisablePeerAccess));
static_assert(Is<aclError(aclrtStream, aclmdlRICaptureMode)>(aclmdlRICaptureBegin));
static_assert(Is<aclError(aclrtStream, void**)>(aclmdlRICaptureEnd));
static_assert(Is<aclError(void*, aclrtStream)>(aclmdlRIExecuteAsync));
static_assert(Is<aclError(void*)>(aclmdlRIDestroy));
static_assert(Is<aclError(aclrtStream, aclmdlRICaptureStatus*, void**)>(aclmdlRICaptureGetInfo));
static_assert(Is<aclError(aclmdlRICaptureMode*)>(aclmdlRICaptureThreadExchangeMode));

// Operators.
template <class... Arguments>
using PhaseOne = aclnnStatus(Arguments..., uint64_t*, aclOpExecutor**);
using PhaseTwo = aclnnStatus(void*, uint64_t, aclOpExecutor*, aclrtStream);

static_assert(Is<PhaseOne<const aclScalar*, const aclScalar*, const aclScalar*, aclTensor*>>(
    aclnnRangeGetWorkspaceSize));
static_assert(Is<PhaseTwo>(aclnnRange));
static_assert(
    Is<PhaseOne<const aclTensor*, int64_t, const aclTensor*, const aclScalar*, int64_t, aclTensor*>>(
        aclnnScatterValueGetWorkspaceSize));
static_assert(Is<PhaseTwo>(aclnnScatterValue));
static_assert(Is<PhaseOne<aclTensor*, int64_t, const aclTensor*, const aclScalar*, int64_t>>(
    aclnnInplaceScatterValueGetWorkspaceSize));
static_assert(Is<PhaseTwo>(aclnnInplaceScatterValue));
static_assert(
    Is<PhaseOne<const aclTensor*, bool, int64_t, bool, aclTensor*, aclTensor*>>(aclnnSortGetWorkspaceSize));
static_assert(Is<PhaseTwo>(aclnnSort));
static_assert(Is<PhaseOne<aclTensor*, const aclTensor*, const aclTensor*, int64_t, double>>(
    aclnnStatelessExponentialTensorGetWorkspaceSize));
static_assert(Is<PhaseTwo>(aclnnStatelessExponentialTensor));
static_assert(
    Is<PhaseOne<const aclTensor*, bool, bool, aclTensor*, aclTensor*, aclTensor*>>(aclnnSvdGetWorkspaceSize));
static_assert(Is<PhaseTwo>(aclnnSvd));

}  // namespace
