/* Every header compiles as strict C11, and a C program links and runs. */
#include <acl/acl.h>
#include <acl/acl_base.h>
#include <acl/acl_rt.h>
#include <aclnn/acl_meta.h>
#include <aclnn/aclnn_base.h>
#include <aclnn/opdev/op_errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "every_operator.h"

enum { kSkipped = 77 };

static void Check(int status) {
  if (status == ACL_SUCCESS) return;
  const char* message = aclGetRecentErrMsg();
  printf("error %d: %s\n", status, message != NULL ? message : "no message");
  const char* required = getenv("FOOTHILL_TEST_REQUIRE_GPU");
  const bool may_skip = required == NULL || strcmp(required, "1") != 0;
  exit(status == ACL_ERROR_RT_NO_DEVICE && may_skip ? kSkipped : EXIT_FAILURE);
}

static aclScalar* NewScalar(int32_t value) { return aclCreateScalar(&value, ACL_INT32); }

int main(void) {
  const int32_t expected[] = {2, 5, 8, 11};
  int32_t actual[] = {0, 0, 0, 0};
  const int64_t length = 4;

  Check(aclInit(NULL));
  Check(aclrtSetDevice(0));
  void* memory = NULL;
  Check(aclrtMalloc(&memory, sizeof actual, ACL_MEM_MALLOC_HUGE_FIRST));
  aclTensor* out = aclCreateTensor(&length, 1, ACL_INT32, NULL, 0, ACL_FORMAT_ND, &length, 1, memory);
  aclScalar* start = NewScalar(2);
  aclScalar* end = NewScalar(11);
  aclScalar* step = NewScalar(3);

  uint64_t workspace_size = 0;
  aclOpExecutor* executor = NULL;
  Check(aclnnRangeGetWorkspaceSize(start, end, step, out, &workspace_size, &executor));
  Check(aclnnRange(NULL, workspace_size, executor, NULL));
  Check(aclrtSynchronizeStream(NULL));
  Check(aclrtMemcpy(actual, sizeof actual, memory, sizeof actual, ACL_MEMCPY_DEVICE_TO_HOST));

  Check(aclDestroyScalar(step));
  Check(aclDestroyScalar(end));
  Check(aclDestroyScalar(start));
  Check(aclDestroyTensor(out));
  Check(aclrtFree(memory));
  Check(aclrtResetDevice(0));
  Check(aclFinalize());
  return memcmp(actual, expected, sizeof actual) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
