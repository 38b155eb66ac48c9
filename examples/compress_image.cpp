// Compresses a picture by keeping only its largest singular values. Usage: compress_image FOLDER
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "aclnnop/aclnn_svd.h"
#include "foothill/foothill.hpp"

namespace {

constexpr int kHeight = 360;
constexpr int kWidth = 480;
constexpr int kFullRank = std::min(kHeight, kWidth);

// Row-major grey levels, from 0 to 255.
using Picture = std::vector<float>;

// Hills under a sun. x and y run from the top left, in units of the height.
double Brightness(double x, double y) {
  for (int hill = 3; hill >= 0; --hill) {  // The nearest hides the others.
    const double crest = 0.42 + 0.13 * hill + 0.07 * std::sin((4 + hill) * x + 2.1 * hill) +
                         0.015 * std::sin((23 - 3 * hill) * x + hill);
    const double furrows = 0.012 * hill * std::sin(90 * (y - crest));
    if (y > crest) return 0.62 - 0.13 * hill - 0.3 * (y - crest) + furrows;
  }
  return std::hypot(x - 0.95, y - 0.2) < 0.09 ? 0.96 : 0.68 + 0.4 * y;
}

Picture Draw() {
  Picture picture;
  for (int row = 0; row < kHeight; ++row)
    for (int column = 0; column < kWidth; ++column)
      picture.push_back(std::round(255 * Brightness(1.0 * column / kHeight, 1.0 * row / kHeight)));
  return picture;
}

// The picture is U diag(sigma) V^T. U and V have kFullRank columns.
struct Factors {
  std::vector<float> sigma, u, v;
};

Factors Factor(const Picture& picture) {
  const foothill::Device device;
  const foothill::Tensor input({kHeight, kWidth}, picture);
  const foothill::Tensor sigma({kFullRank}, ACL_FLOAT);
  const foothill::Tensor u({kHeight, kFullRank}, ACL_FLOAT);
  const foothill::Tensor v({kWidth, kFullRank}, ACL_FLOAT);
  foothill::Stream stream;
  launch(stream, aclnnSvdGetWorkspaceSize, aclnnSvd, input, /*fullMatrices=*/false, /*computeUV=*/true, sigma,
         u, v);
  return {sigma.to_vector<float>(stream), u.to_vector<float>(stream), v.to_vector<float>(stream)};
}

Picture Rebuild(const Factors& factors, int rank) {
  Picture picture;
  for (int row = 0; row < kHeight; ++row) {
    for (int column = 0; column < kWidth; ++column) {
      float sum = 0;
      for (int i = 0; i < rank; ++i)
        sum += factors.u[row * kFullRank + i] * factors.sigma[i] * factors.v[column * kFullRank + i];
      picture.push_back(sum);
    }
  }
  return picture;
}

// The root of the mean squared difference, in grey levels.
double Error(const Picture& a, const Picture& b) {
  double squares = 0;
  for (size_t i = 0; i < a.size(); ++i) squares += std::pow(a[i] - b[i], 2);
  return std::sqrt(squares / (kHeight * kWidth));
}

// The same, as the discarded singular values foretell it. No picture of this rank does better.
double PredictedError(const Factors& factors, int rank) {
  double squares = 0;
  for (int i = rank; i < kFullRank; ++i) squares += std::pow(factors.sigma[i], 2);
  return std::sqrt(squares / (kHeight * kWidth));
}

void WritePgm(const std::filesystem::path& path, const Picture& picture) {
  std::ofstream file(path, std::ios::binary);
  file << "P5\n" << kWidth << ' ' << kHeight << "\n255\n";
  for (const float level : picture) file.put(static_cast<char>(std::clamp(std::lround(level), 0L, 255L)));
  if (!file.flush()) throw std::runtime_error("cannot write " + path.string());
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("Usage: compress_image FOLDER\n", stderr);
    return 2;
  }
  const std::filesystem::path folder = argv[1];
  std::filesystem::create_directories(folder);
  const Picture original = Draw();
  WritePgm(folder / "original.pgm", original);

  const Factors factors = Factor(original);
  std::puts("rank  numbers  of the original   error  predicted  file");
  for (const int rank : {1, 4, 16, 64}) {
    const Picture picture = Rebuild(factors, rank);
    const std::filesystem::path path = folder / ("rank_" + std::to_string(rank) + ".pgm");
    WritePgm(path, picture);
    const int numbers = rank * (kHeight + 1 + kWidth);
    std::printf("%4d %8d %15.1f%% %7.3f %10.3f  %s\n", rank, numbers, 100.0 * numbers / (kHeight * kWidth),
                Error(picture, original), PredictedError(factors, rank), path.c_str());
  }
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
