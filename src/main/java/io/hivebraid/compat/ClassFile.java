package io.hivebraid.compat;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a class file declares and what it refers to. Names have the JVM's form, with slashes. */
final class ClassFile {
  private static final int TEXT = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int CLASS = 7;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;

  /** The bytes after each tag of the constant pool, for the kinds that have a fixed size. */
  private static final int[] SIZES = {
    0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  final int modifiers;
  final String name;

  /** The superclass, if there is one, and then the interfaces. */
  final List<String> parents = new ArrayList<>();

  /** The modifiers of each field and method, by its name, a colon and its descriptor. */
  final Map<String, Integer> members = new HashMap<>();

  private final int[] tags;
  private final int[] operands;
  private final String[] texts;

  /** A use of a field or a method. */
  static final class Use {
    final String owner;
    final String member;
    final boolean expectsInterface;

    private Use(String owner, String member, boolean expectsInterface) {
      this.owner = owner;
      this.member = member;
      this.expectsInterface = expectsInterface;
    }
  }

  ClassFile(InputStream bytes) throws IOException {
    DataInputStream in = new DataInputStream(new BufferedInputStream(bytes));
    skip(in, 8);
    tags = new int[in.readUnsignedShort()];
    operands = new int[tags.length];
    texts = new String[tags.length];
    readConstants(in);
    modifiers = in.readUnsignedShort();
    name = className(in.readUnsignedShort());
    int superclass = in.readUnsignedShort();
    if (superclass != 0) {
      parents.add(className(superclass));
    }
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      parents.add(className(in.readUnsignedShort()));
    }
    readMembers(in);
    readMembers(in);
  }

  /** The classes that the code names, with the element's class in place of an array's. */
  List<String> classes() {
    List<String> classes = new ArrayList<>();
    for (int i = 1; i < tags.length; i++) {
      String type = tags[i] == CLASS ? className(i) : "[";
      if (!type.startsWith("[")) {
        classes.add(type);
      } else if (type.endsWith(";")) {
        classes.add(type.substring(type.indexOf('L') + 1, type.length() - 1));
      }
    }
    return classes;
  }

  List<Use> uses() {
    List<Use> uses = new ArrayList<>();
    for (int i = 1; i < tags.length; i++) {
      if (tags[i] == FIELD || tags[i] == METHOD || tags[i] == INTERFACE_METHOD) {
        int member = operands[operands[i] & 0xffff];
        uses.add(
            new Use(
                className(operands[i] >>> 16),
                texts[member >>> 16] + ":" + texts[member & 0xffff],
                tags[i] == INTERFACE_METHOD));
      }
    }
    return uses;
  }

  private String className(int index) {
    return texts[operands[index]];
  }

  private void readConstants(DataInputStream in) throws IOException {
    for (int i = 1; i < tags.length; i++) {
      int tag = in.readUnsignedByte();
      tags[i] = tag;
      if (tag == TEXT) {
        texts[i] = in.readUTF();
      } else if (tag >= SIZES.length || SIZES[tag] == 0) {
        throw new IOException("a constant has the unknown tag " + tag);
      } else {
        for (int left = SIZES[tag]; left > 0; left--) {
          operands[i] = operands[i] << 8 | in.readUnsignedByte();
        }
        // These two take up two places.
        i += tag == LONG || tag == DOUBLE ? 1 : 0;
      }
    }
  }

  private void readMembers(DataInputStream in) throws IOException {
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      int flags = in.readUnsignedShort();
      members.put(texts[in.readUnsignedShort()] + ":" + texts[in.readUnsignedShort()], flags);
      for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
        skip(in, 2);
        skip(in, in.readInt());
      }
    }
  }

  private static void skip(DataInputStream in, int bytes) throws IOException {
    in.readFully(new byte[bytes]);
  }
}
