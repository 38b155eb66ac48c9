#include "range_check.h"

#include <cmath>

#include "aclnnop/aclnn_arange.h"
#include "aclnnop/aclnn_range.h"

namespace foothill::test {
namespace {

__extension__ using Int128 = __int128;

template <typename T>
T As(const HostTensor& scalar) {
  return static_cast<T>(scalar.Get(0).real());
}

template <typename T>
T Quotient(const RangeCase& c) {
  return (As<T>(c.end) - As<T>(c.start)) / As<T>(c.step);
}

bool IsExact(const RangeCase& c) {
  return c.start.info().IsIntegral() && c.end.info().IsIntegral() && c.step.info().IsIntegral();
}

HostTensor ReferenceRange(const RangeCase& c) {
  HostTensor out(c.type, {ReferenceLength(c)});
  if (IsExact(c)) {
    const Int128 start = As<int64_t>(c.start);
    const Int128 step = As<int64_t>(c.step);
    for (int64_t i = 0; i < out.size(); ++i)
      out.Set(i, static_cast<Real>(static_cast<int64_t>(start + i * step)));
  } else {
    const auto start = As<double>(c.start);
    const auto step = As<double>(c.step);
    for (int64_t i = 0; i < out.size(); ++i) out.Set(i, start + static_cast<double>(i) * step);
  }
  return out;
}

std::string Describe(const HostTensor& scalar) { return Text(scalar.info().name, " ", As<Real>(scalar)); }

}  // namespace

RangeCase MakeRange(aclDataType scalar_type, Real start, Real end, Real step, aclDataType out_type) {
  return {Scalar(scalar_type, start), Scalar(scalar_type, end), Scalar(scalar_type, step), out_type};
}

RangeCase MakeArange(aclDataType scalar_type, Real start, Real end, Real step, aclDataType out_type) {
  RangeCase c = MakeRange(scalar_type, start, end, step, out_type);
  c.arange = true;
  return c;
}

int64_t ReferenceLength(const RangeCase& c) {
  if (IsExact(c)) {
    const auto steps = Quotient<Int128>(c);
    const bool lands_on_end = As<Int128>(c.start) + steps * As<Int128>(c.step) == As<Int128>(c.end);
    return static_cast<int64_t>(steps) + (c.arange && lands_on_end ? 0 : 1);
  }
  const bool wide = c.start.type() == ACL_DOUBLE || c.end.type() == ACL_DOUBLE || c.step.type() == ACL_DOUBLE;
  const double steps = wide || c.counts_in_double ? Quotient<double>(c) : Quotient<float>(c);
  return static_cast<int64_t>(c.arange ? std::ceil(steps) : std::floor(steps) + 1);
}

testing::AssertionResult CheckRange(const RangeCase& c) {
  const HostTensor expected = ReferenceRange(c);
  Scene scene(c.seed);
  const Operand& out = scene.Output("out", c.type, expected.shape(), c.layout);
  const ScalarHandle start = MakeScalar(c.start);
  const ScalarHandle end = MakeScalar(c.end);
  const ScalarHandle step = MakeScalar(c.step);
  const std::string description = Text(c.arange ? "Arange: " : "Range: ", Describe(c.start), " to ",
                                       Describe(c.end), " by ", Describe(c.step));
  return scene.Check(description, [&] {
    scene.Run(Bind(c.arange ? aclnnArangeGetWorkspaceSize : aclnnRangeGetWorkspaceSize, start.get(),
                   end.get(), step.get(), &out),
              c.arange ? aclnnArange : aclnnRange);
    RequireSame("out", scene.After(out), expected);
    if (!c.known_out.empty()) RequireSame("out", scene.After(out), Vector(c.type, c.known_out));
  });
}

}  // namespace foothill::test
