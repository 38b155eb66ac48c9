// Chip profiles. The expectations say what each chip has, where the library's table says what it lacks.
#include <aclnnop/aclnn_range.h>
#include <aclnnop/aclnn_scatter.h>
#include <aclnnop/aclnn_sort.h>
#include <aclnnop/aclnn_stateless_exponential.h>
#include <aclnnop/aclnn_svd.h>

#include <array>
#include <set>
#include <utility>

#include "harness.h"
#include "ops/table/staged_call.h"

namespace foothill::test {
namespace {

constexpr std::array kChips = {"Ascend310B", "Ascend310P",   "Ascend910",
                               "Ascend910B", "Ascend910_93", "Ascend950"};

// For each chip in order, y if it supports the call.
using Support = std::string_view;

// Makes phase-one calls under one profile, or none, and judges each.
class Trial {
 public:
  explicit Trial(int chip) : chip_(chip) {}

  void Range(Support support, aclDataType start, aclDataType end, aclDataType step, aclDataType out) {
    Judge(support,
          aclnnRangeGetWorkspaceSize(Number(start, 0).get(), Number(end, 1).get(), Number(step, 1).get(),
                                     At(0, out, {2}).get(), &size_, &executor_));
  }

  void Scatter(Support support, aclDataType self, aclDataType index, aclDataType value) {
    Judge(support, aclnnScatterValueGetWorkspaceSize(At(0, self, {2}).get(), 0, At(1, index, {1}).get(),
                                                     Number(value, 1).get(), 0, At(2, self, {2}).get(),
                                                     &size_, &executor_));
    Judge(support,
          aclnnInplaceScatterValueGetWorkspaceSize(At(0, self, {2}).get(), 0, At(1, index, {1}).get(),
                                                   Number(value, 1).get(), 0, &size_, &executor_));
  }

  void Sort(Support support, aclDataType self, aclDataType values, const Ints& shape = {2}, int64_t dim = 0) {
    Judge(support,
          aclnnSortGetWorkspaceSize(At(0, self, shape).get(), true, dim, false, At(1, values, shape).get(),
                                    At(2, ACL_INT64, shape).get(), &size_, &executor_));
  }

  void Svd(Support support, aclDataType type) {
    Judge(support,
          aclnnSvdGetWorkspaceSize(At(0, type, {2, 2}).get(), false, true, At(1, type, {2}).get(),
                                   At(2, type, {2, 2}).get(), At(3, type, {2, 2}).get(), &size_, &executor_));
  }

  void Exponential(Support support, aclDataType type) {
    Judge(support, aclnnStatelessExponentialTensorGetWorkspaceSize(
                       At(0, type, {2}).get(), At(1, ACL_INT64, {1}).get(), At(2, ACL_INT64, {1}).get(), 0, 1,
                       &size_, &executor_));
  }

  const std::string& message() const { return message_; }

 private:
  static constexpr size_t kSlotBytes = 256;

  static Scalar Number(aclDataType type, int zero_or_one) {
    std::array<uint64_t, 2> bits = {};
    if (zero_or_one == 1) {
      bits[0] = type == ACL_FLOAT     ? 0x3F800000
                : type == ACL_DOUBLE  ? 0x3FF0000000000000
                : type == ACL_FLOAT16 ? 0x3C00
                : type == ACL_BF16    ? 0x3F80
                                      : 1;
    }
    return Scalar(aclCreateScalar(bits.data(), type));
  }

  Tensor At(size_t slot, aclDataType type, const Ints& shape) const {
    return Tensor(aclCreateTensor(shape.data(), shape.size(), type, nullptr, 0, ACL_FORMAT_ND, shape.data(),
                                  shape.size(), static_cast<char*>(memory_.get()) + slot * kSlotBytes));
  }

  void Judge(Support support, aclnnStatus status) {
    message_ = TakeMessage();
    if (chip_ < 0 || support[chip_] == 'y') {
      ASSERT_EQ(status, ACLNN_SUCCESS) << message_;
      EXPECT_OK(aclDestroyAclOpExecutor(std::exchange(executor_, nullptr)));
      return;
    }
    ASSERT_EQ(status, ACLNN_ERR_PARAM_INVALID) << support;
    EXPECT_EQ(executor_, nullptr);
    std::string others;
    for (size_t other = 0; other < kChips.size(); ++other) {
      if (support[other] == 'y') others += std::string(others.empty() ? "" : ", ") + kChips[other];
    }
    EXPECT_TRUE(Mentions(message_, {std::string(kChips[chip_]) + " "}));
    EXPECT_TRUE(message_.ends_with("; chips that support this call: " + others)) << message_;
  }

  int chip_;
  DeviceScope device_;
  DeviceMemory memory_ = NewDeviceMemory(4 * kSlotBytes);
  uint64_t size_ = 0;
  aclOpExecutor* executor_ = nullptr;
  std::string message_;
};

void UnderEachProfileAndNone(const std::function<void(Trial&)>& body) {
  for (int chip = -1; chip < std::ssize(kChips); ++chip) {
    InChildProcess({std::string("FOOTHILL_SOC=") + (chip < 0 ? "" : kChips[chip])}, [&] {
      Trial trial(chip);
      body(trial);
    });
  }
}

constexpr std::array kCommonTypes = {ACL_FLOAT, ACL_FLOAT16, ACL_INT8,  ACL_INT16,
                                     ACL_INT32, ACL_INT64,   ACL_UINT8, ACL_BOOL};
constexpr std::array kWideUnsignedTypes = {ACL_UINT16, ACL_UINT32, ACL_UINT64};

TEST(Chips, Range) {
  UnderEachProfileAndNone([](Trial& trial) {
    for (const aclDataType type : kCommonTypes) trial.Range("yyyyyy", type, type, type, ACL_FLOAT);
    for (const aclDataType type : {ACL_FLOAT16, ACL_DOUBLE, ACL_INT32, ACL_INT64})
      trial.Range("yyyyyy", ACL_DOUBLE, ACL_DOUBLE, ACL_DOUBLE, type);
    trial.Range("---yyy", ACL_BF16, ACL_FLOAT, ACL_FLOAT, ACL_FLOAT);
    trial.Range("---yyy", ACL_FLOAT, ACL_BF16, ACL_FLOAT, ACL_FLOAT);
    trial.Range("---yyy", ACL_FLOAT, ACL_FLOAT, ACL_BF16, ACL_FLOAT);
    trial.Range("---yyy", ACL_FLOAT, ACL_FLOAT, ACL_FLOAT, ACL_BF16);
  });
}

TEST(Chips, ScatterValue) {
  UnderEachProfileAndNone([](Trial& trial) {
    for (const aclDataType type : kCommonTypes) trial.Scatter("--yyyy", type, ACL_INT64, type);
    for (const aclDataType type : {ACL_DOUBLE, ACL_COMPLEX64, ACL_COMPLEX128})
      trial.Scatter("--yyyy", type, ACL_INT32, type);
    trial.Scatter("---yyy", ACL_BF16, ACL_INT64, ACL_FLOAT);
    trial.Scatter("--yyyy", ACL_FLOAT, ACL_INT64, ACL_BF16);
    for (const aclDataType type : kWideUnsignedTypes) trial.Scatter("--yyyy", ACL_FLOAT, ACL_INT64, type);
  });
}

TEST(Chips, SortTypes) {
  UnderEachProfileAndNone([](Trial& trial) {
    for (const aclDataType type : kCommonTypes) trial.Sort("-yyyyy", type, type);
    trial.Sort("-yyyyy", ACL_BF16, ACL_BF16);
    trial.Sort("-yyyy-", ACL_FLOAT, ACL_DOUBLE);
    for (const aclDataType type : kWideUnsignedTypes) {
      trial.Sort("-yy--y", type, ACL_FLOAT);
      trial.Sort("-yy--y", ACL_FLOAT, type);
      trial.Sort("-yy---", type, ACL_DOUBLE);
    }
  });
}

TEST(Chips, SortOfBf16AlongAnAxisOfLengthOne) {
  UnderEachProfileAndNone([](Trial& trial) {
    trial.Sort("-yy--y", ACL_BF16, ACL_BF16, {1}, 0);
    trial.Sort("-yy--y", ACL_BF16, ACL_FLOAT, {3, 1}, 1);
    trial.Sort("-yy--y", ACL_BF16, ACL_BF16, {1, 3}, -2);
    trial.Sort("-yyyyy", ACL_BF16, ACL_BF16, {1, 3}, 1);
    trial.Sort("-yyyyy", ACL_BF16, ACL_BF16, {3, 1}, -2);
    trial.Sort("-yyyyy", ACL_FLOAT16, ACL_BF16, {3, 1}, 1);
  });
}

TEST(Chips, Svd) {
  UnderEachProfileAndNone([](Trial& trial) {
    for (const aclDataType type : {ACL_FLOAT, ACL_DOUBLE, ACL_COMPLEX64, ACL_COMPLEX128})
      trial.Svd("---yyy", type);
  });
}

TEST(Chips, Exponential) {
  UnderEachProfileAndNone([](Trial& trial) {
    for (const aclDataType type : {ACL_FLOAT, ACL_FLOAT16, ACL_BF16}) trial.Exponential("-----y", type);
  });
}

// What phase one makes of a row's sample call: "" if it accepts it.
std::string RefusalOf(const std::string& name, aclDataType type) {
  try {
    const StagedCall staged(name, {.type = type});
    return "";
  } catch (const std::runtime_error& refusal) {
    return refusal.what();
  }
}

TEST(Chips, TheOtherOperatorsHaveTheTypesOfTheirPages) {
  const struct {
    const char* name;
    aclDataType type;
    Support support;
  } cases[] = {{"Abs", ACL_FLOAT, "yyyyyy"},  {"Abs", ACL_BF16, "y--yyy"},
               {"Add", ACL_BF16, "y--yyy"},   {"Softmax", ACL_BF16, "---yyy"},
               {"Amax", ACL_INT64, "yyyyyy"}, {"Amax", ACL_UINT32, "------"}};
  for (size_t chip = 0; chip < kChips.size(); ++chip) {
    const auto tries_each = [&] {
      const DeviceScope device;
      for (const auto& one : cases) {
        const std::string refusal = RefusalOf(one.name, one.type);
        EXPECT_EQ(refusal.empty(), one.support[chip] == 'y') << one.name << " " << one.type << " " << refusal;
        EXPECT_TRUE(refusal.empty() ||
                    Mentions(refusal, {"161002", std::string(kChips[chip]) + " takes only"}));
      }
    };
    InChildProcess({std::string("FOOTHILL_SOC=") + kChips[chip]}, tries_each, [](const std::string& report) {
      EXPECT_EQ(report.find("error: "), std::string::npos) << report;
    });
  }
}

TEST(Chips, AnOperatorThatIsNotListedRunsWithAWarning) {
  const auto runs = [] {
    const DeviceScope device;
    const StagedCall staged("AddRmsNorm");
    EXPECT_OK(staged.Launch(nullptr));
    EXPECT_OK(aclrtSynchronizeStream(nullptr));
  };
  InChildProcess({"FOOTHILL_SOC=Ascend910"}, runs, [](const std::string& report) {
    EXPECT_TRUE(Mentions(report, {"warning: not on this chip", "aclnnAddRmsNorm does not list Ascend910",
                                  "Ascend310P, Ascend910B, Ascend910_93, Ascend950"}));
  });
  InChildProcess({"FOOTHILL_SOC=Ascend310P"}, runs);
}

TEST(Chips, The910BTakesEveryOperatorsUsualCall) {
  const auto tries_all = [] {
    const DeviceScope device;
    std::set<std::string> refused;
    for (const std::string& name : OperatorNames()) {
      if (!RefusalOf(name, ACL_FLOAT).empty()) refused.insert(name);
    }
    // The first two samples have an INT32 tensor, which only Foothill takes there.
    EXPECT_EQ(refused, std::set<std::string>({"ApplyAdamWV2", "Equal", "StatelessExponentialTensor"}));
  };
  InChildProcess({"FOOTHILL_SOC=Ascend910B3"}, tries_all, [](const std::string& report) {
    EXPECT_EQ(report.find("error: "), std::string::npos) << report;
  });
}

TEST(Chips, ARefusalSaysWhatIsLacking) {
  InChildProcess({"FOOTHILL_SOC=Ascend910B3"}, [] {
    Trial trial(3);
    trial.Sort("-yy--y", ACL_FLOAT, ACL_UINT32);
    EXPECT_TRUE(Mentions(trial.message(), {"aclnnSort: valuesOut has type UINT32", "INT64, UINT8 or BOOL;"}));
    trial.Sort("-yy--y", ACL_BF16, ACL_BF16, {3, 1}, -1);
    EXPECT_TRUE(Mentions(trial.message(), {"self has shape [3, 1]", "dim is -1", "BF16", "length 1"}));
  });
}

TEST(Chips, ANullStillWins) {
  InChildProcess({"FOOTHILL_SOC=Ascend310B"}, [] {
    const DeviceScope device;
    const DeviceInts values(Ints(2));
    Plan plan;
    EXPECT_REFUSED(aclnnSortGetWorkspaceSize(values.tensor(), true, 0, false, values.tensor(), nullptr,
                                             &plan.workspace_size, &plan.executor),
                   ACLNN_ERR_PARAM_NULLPTR);
  });
}

TEST(Chips, AModelHasItsChipsRulesAndKeepsItsName) {
  const std::pair<const char*, int> models[] = {
      {"Ascend310B4", 0}, {"Ascend310P3", 1},  {"Ascend910A", 2},      {"Ascend910ProB", 2},
      {"Ascend910B1", 3}, {"Ascend910B2C", 3}, {"Ascend910B4-1", 3},   {"Ascend910_9391", 4},
      {"Ascend950PR", 5}, {"Ascend950DT", 5},  {"Ascend950PR_957b", 5}};
  for (const auto& model : models) {
    InChildProcess({std::string("FOOTHILL_SOC=") + model.first}, [&] {
      EXPECT_STREQ(aclrtGetSocName(), model.first);
      Trial(model.second).Sort("-yy--y", ACL_UINT16, ACL_FLOAT);
      Trial(model.second).Scatter("---yyy", ACL_BF16, ACL_INT64, ACL_FLOAT);
    });
  }
}

TEST(Chips, TheNameIsAlwaysAModelsAsTheToolkitSpellsIt) {
  const std::pair<const char*, const char*> answers[] = {
      {"off", "Ascend910B3"},           {"ascend910b", "Ascend910B3"},
      {"Ascend910", "Ascend910A"},      {"Ascend910_93", "Ascend910_9391"},
      {"ASCEND310P3", "Ascend310P3"},   {"ascend950dt", "Ascend950DT"},
      {"ascend910b2c", "Ascend910B2C"}, {"ASCEND910PROB", "Ascend910ProB"}};
  for (const auto& answer : answers) {
    InChildProcess({std::string("FOOTHILL_SOC=") + answer.first},
                   [&] { EXPECT_STREQ(aclrtGetSocName(), answer.second); });
  }
}

TEST(Chips, AnUnknownNameIsASettingError) {
  for (const std::string name : {"Ascend", "Ascend310", "Ascend910C", "Ascend9100", "Ascend910B33",
                                 "Ascend910_9", "Ascend950X", "Ascend 910B", "910B", "Foothill"}) {
    InChildProcess({"FOOTHILL_SOC=" + name}, [&] {
      EXPECT_EQ(aclInit(nullptr), ACL_ERROR_INVALID_PARAM);
      EXPECT_TRUE(Mentions(TakeMessage(), {"FOOTHILL_SOC", '"' + name + '"', "Ascend310P", "Ascend950"}));
      EXPECT_REFUSED(aclrtSetDevice(0), ACL_ERROR_INVALID_PARAM);
      EXPECT_STREQ(aclrtGetSocName(), "Ascend910B3");
    });
  }
}

}  // namespace
}  // namespace foothill::test
