/** For each language, two themes with no word in common. */
export const THEMES = {
  en: ['bread flour oven yeast dough butter', 'planet orbit comet galaxy telescope moon'],
  zh: ['苹果 香蕉 葡萄 西瓜 水果 草莓', '电脑 键盘 屏幕 鼠标 内存 硬盘'],
};

/** 60 texts, two thirds of them on the first theme, which so becomes topic 0. */
export function textsIn(language) {
  return Array.from({ length: 60 }, (_, d) => {
    const words = THEMES[language][d % 3 === 0 ? 1 : 0].split(' ');
    const chosen = [0, 1, 2, 3, 1, 0, 2].map((step) => words[(d + (d >> 1) + step) % 6]);
    return chosen.join(language === 'en' ? ' and the ' : '和');
  });
}
