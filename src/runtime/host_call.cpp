#include "runtime/backend.h"

namespace foothill {

void HostCall::Run() const {
  try {
    deliver ? deliver(function) : function();
  } catch (const Error&) {
    throw;
  } catch (const std::exception& failure) {
    Fail(ACL_ERROR_RT_INTERNAL_ERROR, "a host function threw an exception: {}", failure.what());
  } catch (...) {
    Fail(ACL_ERROR_RT_INTERNAL_ERROR, "a host function threw an exception");
  }
}

}  // namespace foothill
