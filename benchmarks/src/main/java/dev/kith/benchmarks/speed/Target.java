package dev.kith.benchmarks.speed;

import java.math.BigDecimal;

/** What a row asks of Kith's time. */
sealed interface Target {
    String describe(boolean vectorModule);

    boolean needsGds();

    boolean isMet(double gdsSeconds, double kithSeconds, boolean vectorModule);

    record TimesFaster(double withVectorModule, double without) implements Target {
        @Override
        public String describe(boolean vectorModule) {
            return BigDecimal.valueOf(ratio(vectorModule)).stripTrailingZeros().toPlainString() + "×";
        }

        @Override
        public boolean needsGds() {
            return true;
        }

        @Override
        public boolean isMet(double gdsSeconds, double kithSeconds, boolean vectorModule) {
            return gdsSeconds / kithSeconds >= ratio(vectorModule);
        }

        private double ratio(boolean vectorModule) {
            return vectorModule ? withVectorModule : without;
        }
    }

    record UnderMillis(int limit) implements Target {
        @Override
        public String describe(boolean vectorModule) {
            return "under " + limit + " ms";
        }

        @Override
        public boolean needsGds() {
            return false;
        }

        @Override
        public boolean isMet(double gdsSeconds, double kithSeconds, boolean vectorModule) {
            return kithSeconds * 1000 < limit;
        }
    }
}
