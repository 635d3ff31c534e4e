package dev.devicedrive.sandbox.app;

import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.app.Shop.Page;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of the app: its variables, its cart, and where the user is. */
final class AppState {
  private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)}");
  private static final int LONGEST_TEXT = 10_000;
  private static final long TOAST_MILLIS = 3500;

  private final Shop shop;
  private final Time time;
  private final Map<String, String> variables;
  private final Map<String, String> stored;
  private final Map<Integer, Integer> cart = new LinkedHashMap<>();
  private final Map<String, Integer> scrolls = new HashMap<>();
  private String screen;
  private Instant entered;
  private int visit;
  private int chosenProduct;
  private String toast = "";
  private Instant toastEnd = Instant.MIN;

  /** Set by a rule, for the phone to act on. */
  boolean crashed;

  /** The id of the field that has the focus, or empty. */
  String focus = "";

  boolean keyboardShown;
  @Nullable String dialog;

  /** The drop-down whose menu is open. */
  @Nullable PlacedControl menu;

  AppState(InstalledShop installation, Time time) {
    this.shop = installation.shop();
    this.time = time;
    stored = installation.data();
    variables = new HashMap<>(shop.variables());
    variables.putAll(stored);
    if (installation.settings().granted.contains(SystemSettings.LOCATION)) {
      variables.put("location", "allowed");
    }
    screen = shop.start();
    entered = time.now();
  }

  Page page() {
    return shop.screen(screen);
  }

  Optional<Page> dialogPage() {
    return Optional.ofNullable(dialog).map(shop::dialog);
  }

  /** The text of the toast that shows, or empty. */
  String toast() {
    return toast;
  }

  /** Grows whenever a screen is opened. */
  int visit() {
    return visit;
  }

  int chosenProduct() {
    return chosenProduct;
  }

  int scroll() {
    return scrolls.getOrDefault(screen, 0);
  }

  void scrollTo(int offset) {
    scrolls.put(screen, offset);
  }

  /** The products that the page lists. */
  List<Integer> rows() {
    return page().rows() == Shop.Rows.CART
        ? List.copyOf(cart.keySet())
        : IntStream.range(0, shop.products().size()).boxed().toList();
  }

  /** A variable's value. Outside a row, where {@code product} is -1, the last one opened counts. */
  String get(String name, int product) {
    int index = product < 0 ? chosenProduct : product;
    return switch (name) {
      case "name" -> shop.products().get(index).name();
      case "price" -> dollars(price(index));
      case "quantity" -> String.valueOf(cart.getOrDefault(index, 0));
      case "count" -> String.valueOf(cart.values().stream().mapToInt(n -> n).sum());
      case "total" ->
          dollars(cart.entrySet().stream().mapToLong(e -> price(e.getKey()) * e.getValue()).sum());
      default -> variables.getOrDefault(name, "");
    };
  }

  void set(String name, String value) {
    variables.put(name, value);
    if (shop.stored().contains(name)) {
      stored.compute(name, (key, old) -> value.isEmpty() ? null : value);
    }
  }

  void focus(PlacedControl field) {
    focus = field.id();
    keyboardShown = true;
  }

  void append(PlacedControl field, String text) {
    String accepts = field.control().accepts();
    if (!accepts.isEmpty() && !text.matches(accepts)) {
      return;
    }
    String whole = get(field.control().variable(), -1) + text;
    set(field.control().variable(), whole.substring(0, Math.min(LONGEST_TEXT, whole.length())));
  }

  void backspace(PlacedControl field) {
    String old = get(field.control().variable(), -1);
    if (!old.isEmpty()) {
      set(field.control().variable(), old.substring(0, old.offsetByCodePoints(old.length(), -1)));
    }
  }

  void slide(PlacedControl slider, double x) {
    long percent = Math.round(100 * (x - slider.box().x()) / slider.box().width());
    set(slider.control().variable(), String.valueOf(Math.max(0, Math.min(100, percent))));
  }

  void turn(PlacedControl wheel, int steps) {
    List<String> options = wheel.control().options();
    int index = Math.max(0, Math.min(options.size() - 1, options.indexOf(wheel.value()) + steps));
    set(wheel.control().variable(), options.get(index));
  }

  /** Fills in a template's variables once, so that what the user typed stays text. */
  String fill(String template, int product) {
    return VARIABLE
        .matcher(template)
        .replaceAll(name -> Matcher.quoteReplacement(get(name.group(1), product)));
  }

  boolean holds(Map<String, String> condition) {
    return condition.entrySet().stream()
        .allMatch(test -> get(test.getKey(), -1).matches("(?s)" + test.getValue()));
  }

  void run(List<Rule> rules, int product) {
    rules.stream().filter(rule -> holds(rule.when())).findFirst().ifPresent(r -> run(r, product));
  }

  private void run(Rule rule, int product) {
    if (product >= 0) {
      chosenProduct = product;
    }
    rule.set().forEach((name, value) -> set(name, fill(value, -1)));
    if (rule.cart() != null) {
      switch (rule.cart()) {
        case ADD -> cart.merge(chosenProduct, 1, Integer::sum);
        case REMOVE -> cart.remove(chosenProduct);
        case EMPTY -> cart.clear();
      }
    }
    if (rule.go() != null) {
      go(rule.go());
    }
    if (rule.dialog() != null) {
      dialog = rule.dialog();
      keyboardShown = false;
    }
    if (rule.toast() != null) {
      toast = rule.toast();
      toastEnd = time.now().plusMillis(TOAST_MILLIS);
    }
    crashed = rule.crash();
  }

  void closeDialog() {
    if (dialog != null) {
      dialog = null;
      keyboardShown = false;
    }
  }

  /** Opens the screen that has this deep link, if one has. */
  void follow(String link) {
    shop.screens().entrySet().stream()
        .filter(named -> link.equals(named.getValue().link()))
        .map(Map.Entry::getKey)
        .findFirst()
        .ifPresent(this::go);
  }

  /** Opens a screen. Going back keeps its scroll position; any other way starts at the top. */
  void go(String name) {
    if (!name.equals(page().back())) {
      scrolls.remove(name);
    }
    screen = name;
    entered = time.now();
    visit++;
    focus = "";
    keyboardShown = false;
    dialog = null;
    menu = null;
  }

  /** Does what happens by itself once its time has come, and says whether anything had. */
  boolean advance() {
    if (!toast.isEmpty() && !time.now().isBefore(toastEnd)) {
      toast = "";
      advance();
      return true;
    }
    Page page = page();
    if (page.then().isEmpty() || time.now().isBefore(entered.plusMillis(page.waitMs()))) {
      return false;
    }
    run(page.then(), -1);
    return true;
  }

  private long price(int product) {
    return shop.products().get(product).price();
  }

  private static String dollars(long amount) {
    return "$" + amount + ".00";
  }
}
