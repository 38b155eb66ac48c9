#include "tools/inspect/dump.h"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <fstream>

#include "core/convert.h"
#include "ops/framework/signature.h"
#include "tools/trace/json.h"

namespace foothill::inspect {
namespace {

// NumPy has no BF16, and FLOAT holds every one.
DType StoredAs(DType type) { return type == DType::kBFloat16 ? DType::kFloat : type; }

// Version 1.0 of the format: a dictionary in Python's syntax, padded so that the elements are aligned.
std::string HeaderFor(const View& view) {
  constexpr std::string_view kMagic("\x93NUMPY\x01\x00", 8);
  constexpr int64_t kPrefixBytes = kMagic.size() + 2;
  const char kind = kFloatingTypes.Has(view.dtype)  ? 'f'
                    : kComplexTypes.Has(view.dtype) ? 'c'
                    : kSignedTypes.Has(view.dtype)  ? 'i'
                    : view.dtype == DType::kBool    ? 'b'
                                                    : 'u';
  std::string text = fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({}{})}}", kind,
                                 SizeOf(StoredAs(view.dtype)), fmt::join(view.shape.Span(), ", "),
                                 view.rank() == 1 ? "," : "");
  text.resize(RoundUp(kPrefixBytes + std::ssize(text) + 1, 64) - kPrefixBytes, ' ');
  text.back() = '\n';
  return std::string(kMagic) + static_cast<char>(text.size() & 0xff) + static_cast<char>(text.size() >> 8) +
         text;
}

[[noreturn]] void FailToWrite(const std::filesystem::path& path) {
  Fail(ACL_ERROR_INVALID_PARAM, "cannot write {}: {}", path.string(), std::generic_category().message(errno));
}

void WriteArray(const std::filesystem::path& path, const Elements& tensor) {
  std::ofstream file(path, std::ios::binary);
  file << HeaderFor(tensor.view);
  VisitType(tensor.view.dtype, [&]<class T>(T /*zero*/) {
    tensor.ForEach<T>([&](T element) {
      const auto stored = Convert<std::conditional_t<std::is_same_v<T, BFloat16>, float, T>>(element);
      file.write(reinterpret_cast<const char*>(&stored), sizeof(stored));
    });
  });
  file.close();
  if (!file) FailToWrite(path);
}

}  // namespace

Dump::Dump(const std::string& folder, std::string_view operators)
    : folder_(std::filesystem::absolute(folder)) {
  for (size_t begin = 0, end = 0; (begin = operators.find_first_not_of(", ", end)) < operators.size();) {
    end = operators.find_first_of(", ", begin);
    const std::string_view name = operators.substr(begin, end - begin);
    const Signature* signature = Listing::Find(name);
    if (signature == nullptr)
      Fail(ACL_ERROR_INVALID_PARAM, "there is no operator '{}' to dump; see 'foothill info --operators'",
           name);
    operators_.insert(signature->name);
  }
  std::error_code problem;
  std::filesystem::create_directories(folder_, problem);
  if (problem)
    Fail(ACL_ERROR_INVALID_PARAM, "cannot make the folder \"{}\" to dump into: {}", folder,
         problem.message());
}

std::string Dump::WriteTensors(const Launch& launch, uint64_t number, bool outputs) const {
  std::vector<std::string> members;
  for (const Elements& tensor : OperandsOf(launch, outputs)) {
    const std::string member = tensor.name.member >= 0 ? std::to_string(tensor.name.member) : "";
    const std::string name = fmt::format("{}-{:06}-{}-{}-{}{}.npy", getpid(), number, launch.plan().name,
                                         outputs ? "out" : "in", tensor.name.parameter, member);
    WriteArray(folder_ / name, tensor);
    members.push_back(fmt::format(R"("{}":"{}")", tensor.name, name));
  }
  return fmt::format("{{{}}}", fmt::join(members, ","));
}

// One write adds the whole line, so processes can share the file.
void Dump::AddToIndex(const report::ApiCall& call, uint64_t number, const std::string& inputs,
                      const std::string& outputs) const {
  const std::string line =
      fmt::format(R"({{"process":{},"number":{},"operator":"{}","call":{},"inputs":{},"outputs":{}}}{})",
                  getpid(), number, call.name, trace::Quoted(call.Describe()), inputs, outputs, '\n');
  const std::filesystem::path path = folder_ / "index.jsonl";
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file < 0) FailToWrite(path);
  const bool is_written = write(file, line.data(), line.size()) == std::ssize(line);
  if (close(file) != 0 || !is_written) FailToWrite(path);
}

}  // namespace foothill::inspect
