#include "ops/gather_check.h"

#include "aclnnop/aclnn_gather.h"

namespace foothill::test {
namespace {

HostTensor ReferenceGather(const HostTensor& self, int64_t dim, const HostTensor& index) {
  HostTensor result(self.type(), index.shape());
  if (index.size() == 0) return result;
  Shape strides = self.shape().empty() ? Shape{1} : DenseStrides(self.shape());
  const int64_t axis = dim < 0 ? dim + std::ssize(strides) : dim;
  const int64_t step = std::exchange(strides[axis], 0);
  const int64_t size = self.shape().empty() ? 1 : self.shape()[axis];
  ForEachOffset(index.shape(), strides, [&](int64_t i, int64_t offset) {
    const auto place = static_cast<int64_t>(index.Get(i).real());
    result.Assign(i, self, offset + (place + size) % size * step);
  });
  return result;
}

}  // namespace

testing::AssertionResult CheckGather(const OneOutputCase& c) {
  OneOutputScene s(c, Form::kBinary, c.self.type(), c.other.shape());
  return s.Check(Text("Gather: dim ", c.dim), [&] {
    s.Run(Bind(aclnnGatherGetWorkspaceSize, s.self, c.dim, s.other, s.out), aclnnGather);
    s.RequireResult(ReferenceGather(s.Before(*s.self), c.dim, s.Before(*s.other)), NanRule::kSameBits);
  });
}

testing::AssertionResult CheckGatherFault(const OneOutputCase& c, const std::string& words) {
  OneOutputScene s(c, Form::kBinary, c.self.type(), c.other.shape());
  return s.Check(Text("Gather: dim ", c.dim), [&] {
    const std::string message =
        s.RunToFault(Bind(aclnnGatherGetWorkspaceSize, s.self, c.dim, s.other, s.out), aclnnGather);
    for (const std::string& part : {std::string("aclnnGather"), words})
      Require(message.find(part) != std::string::npos, "the message lacks '", part, "': ", message);
  });
}

}  // namespace foothill::test
