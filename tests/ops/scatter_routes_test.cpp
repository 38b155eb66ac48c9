// Both sides of each threshold in docs/kernels/scatter.md. Several move with the number of threads, and the
// shapes cover 1, 2 and 7.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <map>
#include <string_view>

#include "aclnnop/aclnn_scatter.h"
#include "scatter_check.h"

namespace foothill::test {
namespace {

struct Shapes {
  Shape self;
  Shape index;
  int64_t dim = 0;
};

ScatterCase Adding(Random& random, aclDataType type, const Shapes& shapes, bool in_place = true) {
  const aclDataType index_type = random.OneIn(2) ? ACL_INT32 : ACL_INT64;
  return {.self = RandomTensor(random, type, shapes.self, Data::kAnyBits),
          .dim = shapes.dim,
          .index = RandomIndex(random, index_type, shapes.index, shapes.self[shapes.dim]),
          .value = Scalar(type, 3),
          .reduce = kAdd,
          .in_place = in_place,
          .seed = random.Next()};
}

void ExpectAdds(aclDataType type, const std::vector<Shapes>& cases) {
  Random random(cases.size());
  for (const Shapes& shapes : cases) EXPECT_TRUE(CheckScatter(Adding(random, type, shapes, random.OneIn(2))));
}

// On several threads: counts, slabs, strips, packed strips and buckets.
const std::vector<Shapes> kOneForEachRoute = {{{9, 30}, {9, 7000}, 1},
                                              {{60, 700}, {60, 1101}, 1},
                                              {{21, 3701}, {18, 3701}, 0},
                                              {{700, 131}, {600, 115}, 0},
                                              {{70001}, {66000}, 0}};

TEST(ScatterRoutes, EachTakesEveryTypeAndReduction) {
  Random random(101);
  for (const Shapes& shapes : kOneForEachRoute) {
    int64_t turn = random.Between(0, 2);
    for (const aclDataType type : kScatterTypes) {
      ScatterCase c = Adding(random, type, shapes, random.OneIn(2));
      c.value = RandomTensor(random, type, {});
      c.reduce = turn++ % 3;
      EXPECT_TRUE(CheckScatter(c));
    }
  }
}

TEST(ScatterRoutes, EachTakesEveryLayout) {
  Random random(102);
  for (const Shapes& shapes : kOneForEachRoute) {
    for (const Layout layout : kOutputLayouts) {
      ScatterCase c = Adding(random, random.OneIn(2) ? ACL_INT32 : ACL_BF16, shapes, random.OneIn(2));
      c.self_layout = c.out_layout = layout;
      c.index_layout = RandomInputLayout(random);
      EXPECT_TRUE(CheckScatter(c));
    }
  }
}

TEST(ScatterRoutes, EachTakesOrderedAndRepeatedIndices) {
  Random random(103);
  for (const Shapes& shapes : kOneForEachRoute) {
    const int64_t limit = shapes.self[shapes.dim];
    for (const int64_t repeats : {1, 15, 16, 17, 512, 1 << 20}) {
      ScatterCase c = Adding(random, repeats % 2 == 0 ? ACL_FLOAT : ACL_FLOAT16, shapes);
      c.self = RandomTensor(random, c.self.type(), shapes.self);
      for (int64_t i = 0; i < c.index.size(); ++i) {
        // A stray value, in a batch whose ends agree.
        c.index.SetBits(i, i % 1601 == 7 ? limit - 1 : i / repeats % limit);
      }
      EXPECT_TRUE(CheckScatter(c));
    }
  }
}

TEST(ScatterRoutes, EachReportsTheFirstBadIndexAndWritesNothing) {
  Random random(104);
  for (const Shapes& shapes : kOneForEachRoute) {
    for (const Layout layout : {Layout::kDense, Layout::kTransposed, Layout::kReversed}) {
      ScatterCase c = Adding(random, ACL_FLOAT, shapes, random.OneIn(2));
      c.index_layout = layout;
      c.index.Set(c.index.size() / 2 + 1, -77);
      c.index.Set(c.index.size() - 1, shapes.self[shapes.dim]);
      EXPECT_TRUE(CheckScatterFault(c, "is -77"));
    }
  }
}

TEST(ScatterRoutes, WhereCountingStarts) {
  ExpectAdds(ACL_INT32, {{{5}, {4095}}, {{5}, {4096}}, {{300}, {4799}}, {{300}, {4800}}});
  for (const int64_t threads : {2, 7}) {
    const int64_t hits = 16 * 2500 * threads;
    ExpectAdds(ACL_INT32, {{{2500}, {hits - 1}}, {{2500}, {hits}}});
  }
}

TEST(ScatterRoutes, LeapsOverAdditionsKeepEveryRounding) {
  Random random(105);
  for (const aclDataType type : {ACL_FLOAT, ACL_DOUBLE}) {
    const int digits = Info(type).fraction_bits + 1;
    const int least = type == ACL_FLOAT ? -149 : -1074;
    const int most = type == ACL_FLOAT ? 127 : 1023;
    for (int trial = 0; trial < 60; ++trial) {
      // Sums that cross powers of two in both directions, by steps of a few places that are often ties.
      const int power = random.Pick<int>({0, 9, least + digits - 1, least + 8, most});
      ScatterCase c = Adding(random, type, {{64}, {random.Between(4096, 9000)}});
      for (int64_t i = 0; i < c.self.size(); ++i) {
        const Real near_one = 1 + std::ldexp(Real(random.Between(-400, 400)), -digits);
        c.self.Set(i, std::ldexp(i % 2 == 0 ? near_one : -near_one, power + (i % 8 == 0 ? 1 : 0)));
      }
      const int scale = trial % 3 == 0 ? -7 : -digits - 1;
      c.value = Scalar(type, std::ldexp(Real(random.Between(-24, 24)), power + scale));
      ASSERT_TRUE(CheckScatter(c));
    }
  }
}

TEST(ScatterRoutes, WhereScratchLeavesTheStack) { ExpectAdds(ACL_FLOAT, {{{999}, {2048}}, {{999}, {2049}}}); }

TEST(ScatterRoutes, WhereRegionsAreCrowded) {
  ExpectAdds(ACL_FLOAT, {{{8, 4096}, {8, 127}, 1}, {{8, 4096}, {8, 128}, 1}});
  ExpectAdds(ACL_FLOAT, {{{2, 65536}, {2, 4000}, 1}, {{2, 65537}, {2, 4000}, 1}});
}

TEST(ScatterRoutes, WhereSlabsAreTooFew) {
  for (const int64_t slabs : {1, 2, 3, 4})
    ExpectAdds(ACL_INT16, {{{slabs, 40000}, {slabs, 240000 / slabs}, 1}});
}

TEST(ScatterRoutes, WhereStripsAreTooNarrow) {
  for (const int64_t fibers : {127, 128, 447, 448})
    ExpectAdds(ACL_INT64, {{{300, fibers}, {240000 / fibers, fibers}}});
}

TEST(ScatterRoutes, WhereStripsArePacked) {
  // Two strips of a cache line for each thread.
  for (const int64_t fibers : {63, 64, 127, 128, 447, 448})
    ExpectAdds(ACL_BF16, {{{300, fibers}, {240000 / fibers, fibers}}});
  // A hit for every 8 bytes, and a strip of 256 KiB.
  ExpectAdds(ACL_FLOAT16, {{{400, 600}, {99, 600}}, {{400, 600}, {100, 600}}});
  ExpectAdds(ACL_BF16, {{{2048, 130}, {520, 130}}, {{2049, 130}, {520, 130}}});
}

TEST(ScatterRoutes, WhereIndexRunsAreShort) {
  Random random(106);
  for (const int64_t run : {2, 3, 31, 32}) {
    for (const int64_t runs : {255 / run, 255 / run + 1, int64_t{301}}) {
      for (const Layout layout : {Layout::kDense, Layout::kPadded, Layout::kBroadcast}) {
        ScatterCase c = Adding(random, ACL_INT32, {{2, runs + 1, 5}, {2, runs, run}, 2});
        c.index_layout = layout;
        EXPECT_TRUE(CheckScatter(c));
        c = Adding(random, ACL_INT32, {{runs, 5}, {runs, run}, 1});
        EXPECT_TRUE(CheckScatter(c));
      }
    }
  }
}

TEST(ScatterRoutes, WhereHalfTypesAccumulate) {
  Random random(107);
  for (const aclDataType type : {ACL_FLOAT16, ACL_BF16}) {
    for (const Shapes& shapes : std::vector<Shapes>{{{8192}, {511}},
                                                    {{8192}, {512}},
                                                    {{40, 9000}, {40, 562}, 1},
                                                    {{40, 9000}, {40, 563}, 1},
                                                    {{1500000}, {20000}}}) {
      ScatterCase c = Adding(random, type, shapes);
      for (int64_t i = 0; i + 1 < c.index.size(); i += 5) c.index.SetBits(i + 1, c.index.Bits(i));
      EXPECT_TRUE(CheckScatter(c));
      if (c.self.size() > 400000) continue;
      // With no NaN about, whole regions are narrowed at once.
      for (int64_t i = 0; i < c.self.size(); ++i) {
        if (std::isnan(c.self.Get(i).real())) c.self.Set(i, std::numeric_limits<Real>::infinity());
      }
      c.reduce = kMultiply;
      c.value = Scalar(type, 0.7);
      EXPECT_TRUE(CheckScatter(c));
    }
  }
}

TEST(ScatterRoutes, CopiesByRunsAndByTiles) {
  Random random(108);
  for (const aclDataType type : {ACL_UINT8, ACL_INT16, ACL_FLOAT, ACL_DOUBLE, ACL_COMPLEX128}) {
    for (const Shape& shape :
         std::vector<Shape>{{15, 17}, {16, 16}, {300, 7}, {300, 8}, {7, 300}, {131, 3, 130}}) {
      for (const Layout layout : {Layout::kTransposed, Layout::kMixed, Layout::kBroadcast}) {
        ScatterCase c = Adding(random, type, {shape, Shape(shape.size(), 1)}, false);
        c.self_layout = layout;
        c.out_layout = layout == Layout::kTransposed ? Layout::kDense : RandomOutputLayout(random);
        EXPECT_TRUE(CheckScatter(c));
      }
    }
  }
}

TEST(HugeScatterRoutes, WhereTheCacheEnds) {
  ExpectAdds(ACL_INT64, {{{4, 1 << 20}, {4, 65536}, 1},
                         {{4, (1 << 20) + 16}, {4, 65536}, 1},
                         {{4, (1 << 20) + 16}, {4, 65537}, 1}});
  ExpectAdds(ACL_INT64, {{{128, 16384}, {16, 16384}}, {{128, 16385}, {16, 16385}}});
  ExpectAdds(ACL_INT64, {{{64, 40000}, {8, 40000}}, {{65, 40000}, {8, 40000}}});
  ExpectAdds(ACL_UINT8, {{{1 << 18}, {1 << 23}}, {{(1 << 18) + 1}, {(1 << 23) + 32}}});
}

TEST(HugeScatterRoutes, WhereTheCopyIsStreamed) {
  Random random(109);
  for (const int64_t columns : {3071, 3072}) {
    for (const Layout layout : {Layout::kOffset, Layout::kPadded, Layout::kTransposed}) {
      ScatterCase c = Adding(random, ACL_DOUBLE, {{1024, columns}, {1024, 2}, 1}, false);
      c.out_layout = layout;
      EXPECT_TRUE(CheckScatter(c));
    }
  }
}

// Their hash table has up to four slots of 16 bytes for each index.
bool RunsGpuKernels() {
  const char* backend = std::getenv("FOOTHILL_BACKEND");
  return (backend != nullptr && std::string_view(backend) == "cuda") ||
         std::getenv("FOOTHILL_TEST_REHEARSAL") != nullptr;
}

// Only the pages round the named bytes are ever touched.
TEST(HugeScatterRoutes, WhereTargetsOutgrow32Bits) {
  constexpr int64_t kGiB = int64_t{1} << 30;
  constexpr int64_t kHits = 40000;
  Random random(110);
  const DeviceMemory memory = Allocate(4 * kGiB + 9);
  const DeviceMemory index_memory = Allocate(8 * kHits);
  const ScalarHandle value = MakeScalar(Scalar(ACL_UINT8, 1));
  for (const int64_t size : {kGiB, kGiB + 1, 4 * kGiB, 4 * kGiB + 9}) {
    const Shape places = {0, 3, 8, size / 2, size - 9, size - 6, size - 1};
    std::map<int64_t, uint8_t> expected;
    HostTensor values(ACL_INT64, {kHits});
    for (int64_t i = 0; i < kHits; ++i) {
      values.SetBits(i, random.Pick(places));
      ++expected[static_cast<int64_t>(values.Bits(i))];
    }
    for (const int64_t place : places) Upload(memory.get() + place, {0});
    Upload(index_memory.get(), Bytes(values.Cell(0), values.Cell(kHits)));
    const TensorHandle self = MakeTensor(ACL_UINT8, {size}, {}, 0, {size}, memory.get());
    const TensorHandle index = MakeTensor(ACL_INT64, {kHits}, {}, 0, {kHits}, index_memory.get());
    const auto plan = [&](uint64_t* bytes, aclOpExecutor** executor) {
      return aclnnInplaceScatterValueGetWorkspaceSize(self.get(), 0, index.get(), value.get(), kAdd, bytes,
                                                      executor);
    };
    const Outcome outcome = Launch(plan, aclnnInplaceScatterValue);
    EXPECT_EQ(outcome.status, ACL_SUCCESS);
    EXPECT_LE(outcome.workspace_size, (RunsGpuKernels() ? 64 : 8) * kHits);
    for (const int64_t place : places)
      EXPECT_EQ(Download(memory.get() + place, 1)[0], expected[place]) << size << " " << place;
  }
}

}  // namespace
}  // namespace foothill::test
