// Writes operators' tensors as NumPy's .npy files, with an index.
#pragma once

#include <atomic>
#include <filesystem>
#include <set>

#include "tools/inspect/operands.h"
#include "tools/report/finding.h"

namespace foothill::inspect {

class Dump {
 public:
  // Makes the folder. Fails with 100000 if it cannot, or if `operators` names one that does not exist.
  Dump(const std::string& folder, std::string_view operators);

  bool Wants(const char* operator_name) const {
    return operators_.empty() || operators_.contains(operator_name);
  }
  uint64_t NextNumber() { return ++calls_; }

  // These throw if a file cannot be written. The first gives a JSON object of the files' names.
  std::string WriteTensors(const Launch& launch, uint64_t number, bool outputs) const;
  void AddToIndex(const report::ApiCall& call, uint64_t number, const std::string& inputs,
                  const std::string& outputs) const;

 private:
  std::filesystem::path folder_;
  std::set<std::string_view> operators_;
  std::atomic<uint64_t> calls_ = 0;
};

}  // namespace foothill::inspect
