/** Common characters, each simplified form followed by its traditional one. No form here is valid in both. */
const FORMS = `这這 们們 个個 来來 说說 为為 国國 时時 会會 对對 过過 还還 没沒 发發 经經 现現 样樣 学學 动動 实實 点點 开開 长長 问問 关關 进進
  见見 让讓 从從 东東 车車 门門 间間 话話 请請 谢謝 吗嗎 给給 听聽 觉覺 爱愛 电電 业業 书書 买買 卖賣 气氣 边邊 头頭 应應 该該 认認 识識 难難
  题題 两兩 与與 无無 将將 当當 产產 务務 员員 总總 报報 场場 处處 众眾 马馬 钱錢 语語 读讀 写寫 乐樂 欢歡 谁誰 样樣 军軍 战戰 区區 华華 亲親
  义義 议議 论論 计計 记記 许許 设設 达達 运運 远遠 选選 连連 结結 统統 线線 级級 约約 红紅 变變 传傳 办辦 帮幫 带帶 单單 号號 际際 则則`;

const pairs = FORMS.split(/\s+/);
const SIMPLIFIED = new Set(pairs.map((pair) => pair.charAt(0)));
const TRADITIONAL = new Set(pairs.map((pair) => pair.charAt(1)));

/** How many characters of a text belong only to simplified Chinese, and how many only to traditional. */
export function countHanForms(text: string): { Hans: number; Hant: number } {
  const counts = { Hans: 0, Hant: 0 };
  for (const character of text) {
    if (SIMPLIFIED.has(character)) counts.Hans++;
    else if (TRADITIONAL.has(character)) counts.Hant++;
  }
  return counts;
}
