package io.hivebraid.cli;

import org.apache.commons.lang3.math.NumberUtils;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a whole number of at least 1. */
final class CountConverter implements ITypeConverter<Integer> {
  @Override
  public Integer convert(String text) {
    int count = NumberUtils.toInt(text, 0);
    if (count < 1) {
      throw new TypeConversionException("'" + text + "' is not a whole number of at least 1");
    }
    return count;
  }
}
