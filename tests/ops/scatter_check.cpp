#include "scatter_check.h"

#include "aclnnop/aclnn_scatter.h"

namespace foothill::test {
namespace {

template <typename T>
Number Repeat(Number start, Number operand, int64_t reduce, int64_t times, bool complex) {
  auto re = static_cast<T>(start.real());
  auto im = static_cast<T>(start.imag());
  const auto c = static_cast<T>(operand.real());
  const auto d = static_cast<T>(operand.imag());
  for (int64_t k = 0; k < times; ++k) {
    if (reduce == kAdd) {
      re += c;
      im += d;
    } else if (complex) {
      const T next = re * c - im * d;
      im = re * d + im * c;
      re = next;
    } else {
      re *= c;
    }
  }
  return {re, im};
}

void Apply(HostTensor& out, int64_t i, const HostTensor& value, int64_t reduce, int64_t times) {
  if (reduce == kReplace) return out.Assign(i, value, 0);
  if (out.type() == ACL_BOOL)
    return out.SetBits(i, reduce == kAdd ? out.Bits(i) | value.Bits(0) : out.Bits(i) & value.Bits(0));
  if (out.info().IsIntegral()) {
    uint64_t bits = out.Bits(i);
    for (int64_t k = 0; k < times; ++k) bits = reduce == kAdd ? bits + value.Bits(0) : bits * value.Bits(0);
    return out.SetBits(i, bits);
  }
  const auto repeat = out.info().ComponentBytes() == 8 ? Repeat<double> : Repeat<float>;
  out.Set(i, repeat(out.Get(i), value.Get(0), reduce, times, out.info().family == Family::kComplex));
}

// How many times each element of self is named.
Shape CountHits(const Shape& self_shape, int64_t dim, const HostTensor& index) {
  if (self_shape.empty()) return {index.size()};
  Shape strides = DenseStrides(self_shape);
  const int64_t step = std::exchange(strides[dim < 0 ? dim + std::ssize(strides) : dim], 0);
  Shape hits(Count(self_shape));
  ForEachOffset(index.shape(), strides,
                [&](int64_t i, int64_t offset) { ++hits.at(offset + index.Bits(i) * step); });
  return hits;
}

// A case, staged.
struct ScatterScene {
  explicit ScatterScene(const ScatterCase& c)
      : scene(c.seed),
        // The index is placed last, so that it stays valid where selfRef overlaps it.
        self(c.in_place ? scene.InOut("selfRef", c.self, c.self_layout)
                        : scene.Input("self", c.self, c.self_layout)),
        out(c.in_place ? self : scene.Output("out", self.type, self.shape, c.out_layout)),
        index(scene.Input("index", c.index, c.index_layout)),
        value(MakeScalar(c.value)),
        run(c.in_place ? aclnnInplaceScatterValue : aclnnScatterValue),
        description(Text("Scatter: dim ", c.dim, ", reduce ", c.reduce, ", value ", c.value.info().name,
                         c.value.Get(0))) {
    if (!c.index_strides.empty()) index.strides = c.index_strides;
    if (c.overlap_index || !c.in_place) scene.Overlay(out, c.overlap_index ? index : self, c.overlap);
    plan = [this, &c](uint64_t* size, aclOpExecutor** executor) {
      return c.in_place ? aclnnInplaceScatterValueGetWorkspaceSize(self.get(), c.dim, index.get(),
                                                                   value.get(), c.reduce, size, executor)
                        : aclnnScatterValueGetWorkspaceSize(self.get(), c.dim, index.get(), value.get(),
                                                            c.reduce, out.get(), size, executor);
    };
  }

  Scene scene;
  Operand& self;
  Operand& out;
  Operand& index;
  ScalarHandle value;
  PhaseOne plan;
  PhaseTwo run;
  std::string description;
};

}  // namespace

HostTensor RandomIndex(Random& random, aclDataType type, const Shape& shape, int64_t limit) {
  HostTensor index(type, shape);
  for (int64_t i = 0; i < index.size(); ++i) index.SetBits(i, random.Between(0, limit - 1));
  return index;
}

testing::AssertionResult CheckScatter(const ScatterCase& c) {
  ScatterScene s(c);
  return s.scene.Check(s.description, [&] {
    s.scene.Run(s.plan, s.run);
    const HostTensor actual = s.scene.After(s.out);
    HostTensor expected = s.scene.Before(s.self);
    HostTensor value(expected.type(), {});
    value.Assign(0, c.value, 0);
    const Shape hits = CountHits(expected.shape(), c.dim, s.scene.Before(s.index));
    for (int64_t i = 0; i < expected.size(); ++i) {
      if (hits[i] != 0) Apply(expected, i, value, c.reduce, hits[i]);
      RequireSameElement("out", actual, expected, i, hits[i] != 0 ? NanRule::kAnyNan : NanRule::kSameBits);
    }
    if (!c.known_out.empty()) RequireSame("out", actual, Vector(actual.type(), c.known_out));
  });
}

testing::AssertionResult CheckScatterFault(const ScatterCase& c, const std::string& words) {
  ScatterScene s(c);
  return s.scene.Check(s.description, [&] {
    const std::string message = s.scene.RunToFault(s.plan, s.run);
    Require(message.find(words) != std::string::npos, "the message lacks '", words, "': ", message);
  });
}

}  // namespace foothill::test
