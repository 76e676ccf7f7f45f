#include "core/train/grammar.hpp"

namespace permlens::train {

// A language model wrote these rules. Many words can be told from their right side: the verb from
// its object, "a" or "an" from the noun, and a measure word from what it counts.
//
// A stored document gets its model back by training on these very sentences. So a released grammar
// stays as it is, and a better one gets a new name.
const std::array<Grammar, 3> grammars{{{"en", R"(
start: ACT . | ACT . | ACT TIME . | PAST . | PAST yesterday . | PAST last PERIOD .
start: FUTURE tomorrow . | FUTURE next PERIOD . | ASK ? | ASK ? | ANIMAL . | THING . | PLACE .
start: REASON . | OWN .
ACT: ONE DOES | ONE DOES | MANY DO | ONE wants to DO | MANY want to DO | ONE likes to DO
ACT: ONE does not DO | MANY do not DO
PAST: ONE DID | MANY DID
FUTURE: ONE will DO | MANY will DO
ASK: does ONE DO | do MANY DO | can ONE DO | where does ONE DO | why do MANY DO
ASK: when will ONE DO | is the FOOD TASTE | how many PLURAL are there
ONE: he | she | the PERSON | the PERSON | my KIN | your KIN | our KIN | the AGE PERSON
MANY: we | they | you | the PEOPLE | my KINS | some PEOPLE | the AGE PEOPLE
PERSON: man | woman | boy | girl | teacher | doctor | student | farmer | driver | nurse | baker
PERSON: painter
PEOPLE: men | women | boys | girls | teachers | doctors | students | farmers | children
KIN: mother | father | sister | brother | friend | uncle | aunt | cousin | neighbour
KINS: parents | sisters | brothers | friends | cousins | neighbours
AGE: young | old | tall | tired | happy | quiet | busy | kind
DO: drink DRINK | eat FOOD | read READING | play GAME | ride RIDE | sing SONG | open OPENING
DO: wear CLOTHES | wash DIRTY | speak TONGUE | visit CITY | write WRITING
DOES: drinks DRINK | eats FOOD | reads READING | plays GAME | rides RIDE | sings SONG
DOES: opens OPENING | wears CLOTHES | washes DIRTY | speaks TONGUE | visits CITY
DOES: writes WRITING
DID: drank DRINK | ate FOOD | read READING | played GAME | rode RIDE | sang SONG
DID: opened OPENING | wore CLOTHES | washed DIRTY | spoke TONGUE | visited CITY | wrote WRITING
DRINK: tea | coffee | milk | water | juice | green tea | cold water | orange juice
FOOD: bread | rice | soup | cheese | fish | cake | meat | salad
READING: a book | a novel | the news | a magazine | an article
GAME: chess | tennis | football | cards | the piano | the violin
RIDE: a bike | a horse | the bus | an elephant
SONG: a song | an old song | a lullaby
OPENING: the door | the window | the box | an umbrella | an envelope
CLOTHES: a COLOUR coat | a COLOUR hat | a COLOUR shirt | an orange scarf | boots | glasses
DIRTY: the dishes | the car | the floor | the cups
TONGUE: english | french | chinese | spanish
CITY: new york | los angeles | hong kong | san francisco | paris | tokyo | london
WRITING: a letter | a poem | an essay | an email
COLOUR: red | blue | black | white | yellow | brown
TASTE: fresh | hot | good | ready | cheap
TIME: every day | at night | in the morning | after work | at home | on sundays
PERIOD: week | month | year | summer | winter
ANIMAL: the SIZE CALL WHERE | the CALL WHERE | the SIZE CALLS WHERE | NUMBER CALLS WHERE
CALL: dog barks | cat purrs | bird flies | fish swims | cow moos | lion roars | frog jumps
CALL: bee buzzes | wolf howls
CALLS: dogs bark | cats purr | birds fly | cows moo | lions roar | frogs jump | bees buzz
CALLS: wolves howl
SIZE: big | small | little | hungry | wild
WHERE: in the garden | near the river | behind the house | under the tree | by the lake
WHERE: all day
THING: there is SINGLE ON | there are NUMBER PLURAL ON | SINGLE is ON | the PLURAL are ON
SINGLE: a pen | a key | a lamp | a plate | a phone | an apple | an egg | an onion
PLURAL: pens | keys | lamps | plates | phones | apples | eggs | onions
NUMBER: two | three | four | five | six | many
ON: on the table | in the bag | under the bed | on the shelf | in the kitchen
PLACE: CITY is a GREAT city | ONE lives in CITY | MANY live in CITY | ONE flew from CITY to CITY
GREAT: large | busy | famous | beautiful | modern
REASON: he NEED | she NEED
NEED: eats because of hunger | sleeps when it is dark | shivers when it is cold
NEED: sweats when it is hot | laughs when it is funny | cries when it is sad
NEED: runs when it is late
OWN: he lost his BELONGING | she lost her BELONGING | they found their BELONGING
OWN: we sold our BELONGING | you forgot your BELONGING
BELONGING: SMALL | new SMALL | old SMALL | COLOUR SMALL
SMALL: pen | key | phone | bag | hat | coat | bike | watch
)"},
                                       {"zh", R"(
start: WHO DO 。 | WHO DO 。 | WHO WHEN DO 。 | WHO WISH DO 。 | WHO PAST DID 。
start: WHO SOON 要 DO 。 | WHO DO 吗 ？ | WHO 为什么 DO ？ | WHO 在 ROOM DO 。 | ANIMAL 。
start: THING 。 | PLACE 。 | REASON 。 | WHO 买了 COUNT ITEM 。
WHO: 我 | 你 | 他 | 她 | 我们 | 他们 | PERSON | PERSON | 我 KIN | 他 KIN | 那个 PERSON
PERSON: 老师 | 学生 | 医生 | 司机 | 农民 | 护士 | 工人 | 孩子 | 警察 | 厨师
KIN: 妈妈 | 爸爸 | 姐姐 | 哥哥 | 妹妹 | 弟弟 | 朋友 | 同事 | 邻居
DO: 喝 DRINK | 吃 FOOD | 看 SHOW | 打 BALL | 骑 RIDE | 唱 SONG | 开 OPENING | 穿 CLOTHES
DO: 洗 DIRTY | 说 TONGUE | 去 CITY | 写 WRITING | 弹 STRINGS | 听 SOUND
DID: 喝了 DRINK | 吃了 FOOD | 看了 SHOW | 打了 BALL | 骑了 RIDE | 唱了 SONG | 开了 OPENING
DID: 穿了 CLOTHES | 洗了 DIRTY | 去了 CITY | 写了 WRITING | 弹了 STRINGS | 听了 SOUND
DRINK: 茶 | 咖啡 | 牛奶 | 水 | 果汁 | 绿茶 | 啤酒 | 汤
FOOD: 米饭 | 饺子 | 鱼 | 蛋糕 | 苹果 | 葡萄 | 香蕉 | 豆腐
SHOW: 书 | 报纸 | 电影 | 电视 | 杂志
BALL: 篮球 | 排球 | 网球 | 乒乓球
RIDE: 马 | 自行车 | 骆驼
SONG: 歌 | 京剧 | 民歌
OPENING: 门 | 窗户 | 灯 | 空调
CLOTHES: COLOUR 衬衫 | COLOUR 裙子 | COLOUR 外套 | 皮鞋 | 毛衣
COLOUR: 红 | 蓝 | 黑 | 白 | 黄
DIRTY: 碗 | 衣服 | 手 | 脸
TONGUE: 英语 | 法语 | 汉语 | 日语
CITY: 北京 | 上海 | 纽约 | 巴黎 | 伦敦 | 香港 | 广州
WRITING: 信 | 诗 | 作业 | 文章
STRINGS: 钢琴 | 吉他 | 琵琶
SOUND: 音乐 | 广播 | 故事
WHEN: 每天 | 晚上 | 早上 | 常常 | 从不 | 很少
WISH: 想 | 喜欢 | 不想 | 愿意 | 应该
PAST: 昨天 | 去年 | 刚才 | 上周
SOON: 明天 | 明年 | 马上 | 下周
ROOM: 家里 | 学校 | 公园 | 楼下
ANIMAL: SIZE CALL | CALL | COUNT 只 CALL | 那只 SIZE CALL
SIZE: 小 | 大 | 黑 | 白
CALL: 狗在 OUT 叫 | 猫在 OUT 睡觉 | 鸟在天上飞 | 鸭子在河里游 | 兔子在 OUT 跳 | 羊在 OUT 吃草
CALL: 蜜蜂在花上飞
OUT: 门口 | 树下 | 院子里 | 山上 | 路边
THING: ON 有 COUNT ITEM | COUNT ITEM 在 ON | ON 没有 BARE
ON: 桌子上 | 房间里 | 窗户边 | 箱子里
COUNT: 一 | 两 | 三 | 四 | 五 | 六 | 几
ITEM: 本书 | 支笔 | 张纸 | 杯茶 | 件衣服 | 双鞋 | 把伞 | 条鱼 | 朵花 | 瓶水 | 顶帽子 | 块糖
BARE: 书 | 笔 | 纸 | 鞋 | 伞 | 花 | 糖
PLACE: CITY 是一座 GREAT 城市 | WHO 住在 CITY | WHO 从 CITY 来 | CITY 离 CITY 很远
GREAT: 大 | 美丽的 | 有名的 | 热闹的
REASON: WHO NEED
NEED: 饿了就吃饭 | 渴了就喝水 | 累了就休息 | 冷了就穿衣 | 病了就吃药
)"},
                                       {"zh-TW", R"(
start: WHO DO 。 | WHO DO 。 | WHO WHEN DO 。 | WHO WISH DO 。 | WHO PAST DID 。
start: WHO SOON 要 DO 。 | WHO DO 嗎 ？ | WHO 為什麼 DO ？ | WHO 在 ROOM DO 。 | ANIMAL 。
start: THING 。 | PLACE 。 | REASON 。 | WHO 買了 COUNT ITEM 。
WHO: 我 | 你 | 他 | 她 | 我們 | 他們 | PERSON | PERSON | 我 KIN | 他 KIN | 那個 PERSON
PERSON: 老師 | 學生 | 醫生 | 司機 | 農民 | 護士 | 工人 | 孩子 | 警察 | 廚師
KIN: 媽媽 | 爸爸 | 姐姐 | 哥哥 | 妹妹 | 弟弟 | 朋友 | 同事 | 鄰居
DO: 喝 DRINK | 吃 FOOD | 看 SHOW | 打 BALL | 騎 RIDE | 唱 SONG | 開 OPENING | 穿 CLOTHES
DO: 洗 DIRTY | 說 TONGUE | 去 CITY | 寫 WRITING | 彈 STRINGS | 聽 SOUND
DID: 喝了 DRINK | 吃了 FOOD | 看了 SHOW | 打了 BALL | 騎了 RIDE | 唱了 SONG | 開了 OPENING
DID: 穿了 CLOTHES | 洗了 DIRTY | 去了 CITY | 寫了 WRITING | 彈了 STRINGS | 聽了 SOUND
DRINK: 茶 | 咖啡 | 牛奶 | 水 | 果汁 | 綠茶 | 啤酒 | 湯
FOOD: 米飯 | 餃子 | 魚 | 蛋糕 | 蘋果 | 葡萄 | 香蕉 | 豆腐
SHOW: 書 | 報紙 | 電影 | 電視 | 雜誌
BALL: 籃球 | 排球 | 網球 | 乒乓球
RIDE: 馬 | 自行車 | 駱駝
SONG: 歌 | 京劇 | 民歌
OPENING: 門 | 窗戶 | 燈 | 空調
CLOTHES: COLOUR 襯衫 | COLOUR 裙子 | COLOUR 外套 | 皮鞋 | 毛衣
COLOUR: 紅 | 藍 | 黑 | 白 | 黃
DIRTY: 碗 | 衣服 | 手 | 臉
TONGUE: 英語 | 法語 | 漢語 | 日語
CITY: 北京 | 上海 | 紐約 | 巴黎 | 倫敦 | 香港 | 廣州
WRITING: 信 | 詩 | 作業 | 文章
STRINGS: 鋼琴 | 吉他 | 琵琶
SOUND: 音樂 | 廣播 | 故事
WHEN: 每天 | 晚上 | 早上 | 常常 | 從不 | 很少
WISH: 想 | 喜歡 | 不想 | 願意 | 應該
PAST: 昨天 | 去年 | 剛才 | 上週
SOON: 明天 | 明年 | 馬上 | 下週
ROOM: 家裡 | 學校 | 公園 | 樓下
ANIMAL: SIZE CALL | CALL | COUNT 隻 CALL | 那隻 SIZE CALL
SIZE: 小 | 大 | 黑 | 白
CALL: 狗在 OUT 叫 | 貓在 OUT 睡覺 | 鳥在天上飛 | 鴨子在河裡游 | 兔子在 OUT 跳 | 羊在 OUT 吃草
CALL: 蜜蜂在花上飛
OUT: 門口 | 樹下 | 院子裡 | 山上 | 路邊
THING: ON 有 COUNT ITEM | COUNT ITEM 在 ON | ON 沒有 BARE
ON: 桌子上 | 房間裡 | 窗戶邊 | 箱子裡
COUNT: 一 | 兩 | 三 | 四 | 五 | 六 | 幾
ITEM: 本書 | 枝筆 | 張紙 | 杯茶 | 件衣服 | 雙鞋 | 把傘 | 條魚 | 朵花 | 瓶水 | 頂帽子 | 塊糖
BARE: 書 | 筆 | 紙 | 鞋 | 傘 | 花 | 糖
PLACE: CITY 是一座 GREAT 城市 | WHO 住在 CITY | WHO 從 CITY 來 | CITY 離 CITY 很遠
GREAT: 大 | 美麗的 | 有名的 | 熱鬧的
REASON: WHO NEED
NEED: 餓了就吃飯 | 渴了就喝水 | 累了就休息 | 冷了就穿衣 | 病了就吃藥
)"}}};

}  // namespace permlens::train
