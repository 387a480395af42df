package io.hivebraid.cli;

import java.math.BigDecimal;
import org.apache.commons.lang3.math.NumberUtils;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a TPC-H scale factor. */
final class ScaleConverter implements ITypeConverter<BigDecimal> {
  /** The generator needs a few suppliers. */
  private static final BigDecimal SMALLEST = new BigDecimal("0.001");

  @Override
  public BigDecimal convert(String text) {
    if (!NumberUtils.isParsable(text) || new BigDecimal(text).compareTo(SMALLEST) < 0) {
      throw new TypeConversionException("'" + text + "' is not a number of at least " + SMALLEST);
    }
    return new BigDecimal(text);
  }
}
