<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
 <context>
  <name>Margin</name>
  <message>
   <source>This model ignores the labels, and so the weights of the classes too.</source>
   <translation>此模型不使用类别标记，类别权重也就不起作用。</translation>
  </message>
  <message>
   <source>A classifier needs the labels y. Only the models one-class and svr do without.</source>
   <translation>分类器需要类别标记 y。只有 one-class 和 svr 模型不需要。</translation>
  </message>
  <message>
   <source>The seed must be a whole number, 0 or more.</source>
   <translation>随机种子必须是不小于 0 的整数。</translation>
  </message>
  <message>
   <source>There is no class “{name}”.</source>
   <translation>没有名为“{name}”的类别。</translation>
  </message>
  <message>
   <source>y must hold labels of one kind, such as whole numbers or words, with none missing.</source>
   <translation>y 中的标记必须是同一种类型（如整数或文字），且不能缺失。</translation>
  </message>
  <message>
   <source>Your line</source>
   <translation>你的直线</translation>
  </message>
  <message>
   <source>Another class is already called “{name}”.</source>
   <translation>已有一个类别叫“{name}”。</translation>
  </message>
  <message>
   <source> (standardised)</source>
   <translation>（已标准化）</translation>
  </message>
  <message>
   <source>L1 and L2 need a point of each class.</source>
   <translation>两类都有样本点才能作出 L1 和 L2。</translation>
  </message>
  <message>
   <source>Only a line that separates the points can be scaled to γ̂ = 1.</source>
   <translation>直线须将两类完全分开，才能缩放到 γ̂ = 1。</translation>
  </message>
  <message>
   <source>At most {limit} results can be pinned. Remove one first.</source>
   <translation>最多只能固定 {limit} 个结果，请先移除一个。</translation>
  </message>
  <message>
   <source>{items} and {n} more</source>
   <translation>{items} 及另外 {n} 个</translation>
  </message>
  <message>
   <source>Height (cm)</source>
   <translation>身高（厘米）</translation>
  </message>
  <message>
   <source>Weight (kg)</source>
   <translation>体重（千克）</translation>
  </message>
  <message>
   <source>Men</source>
   <translation>男性</translation>
  </message>
  <message>
   <source>Women</source>
   <translation>女性</translation>
  </message>
  <message>
   <source>Petal length (cm)</source>
   <translation>花瓣长度（厘米）</translation>
  </message>
  <message>
   <source>Petal width (cm)</source>
   <translation>花瓣宽度（厘米）</translation>
  </message>
  <message>
   <source>Virginica</source>
   <translation>维吉尼亚鸢尾</translation>
  </message>
  <message>
   <source>Versicolor</source>
   <translation>变色鸢尾</translation>
  </message>
  <message>
   <source>Bill length (mm)</source>
   <translation>喙长（毫米）</translation>
  </message>
  <message>
   <source>Bill depth (mm)</source>
   <translation>喙厚（毫米）</translation>
  </message>
  <message>
   <source>Gentoo</source>
   <translation>巴布亚企鹅</translation>
  </message>
  <message>
   <source>Adélie</source>
   <translation>阿德利企鹅</translation>
  </message>
  <message>
   <source>Setosa</source>
   <translation>山鸢尾</translation>
  </message>
  <message>
   <source>Chinstrap</source>
   <translation>帽带企鹅</translation>
  </message>
  <message>
   <source>Test 1</source>
   <translation>指标 1</translation>
  </message>
  <message>
   <source>Test 2</source>
   <translation>指标 2</translation>
  </message>
  <message>
   <source>Sick</source>
   <translation>患病</translation>
  </message>
  <message>
   <source>Healthy</source>
   <translation>健康</translation>
  </message>
  <message>
   <source>The seven points</source>
   <translation>七个点</translation>
  </message>
  <message>
   <source>Seven synthetic points, few enough to solve by hand.</source>
   <translation>合成数据：七个点，可以手算。</translation>
  </message>
  <message>
   <source>Two synthetic classes with room for many lines between them.</source>
   <translation>合成数据：分离超平面不唯一。</translation>
  </message>
  <message>
   <source>Two synthetic clouds that no line separates.</source>
   <translation>合成数据：两类线性不可分。</translation>
  </message>
  <message>
   <source>One stray synthetic point decides the hard margin.</source>
   <translation>合成数据：离群点决定了硬间隔的解。</translation>
  </message>
  <message>
   <source>A rare synthetic class beside a common one.</source>
   <translation>合成数据：两类样本数相差悬殊。</translation>
  </message>
  <message>
   <source>Two valleys</source>
   <translation>两个极小值</translation>
  </message>
  <message>
   <source>Sixteen synthetic points on which squared error is not convex.</source>
   <translation>合成数据：十六个点，平方误差非凸。</translation>
  </message>
  <message>
   <source>Four synthetic clusters, with opposite corners in one class.</source>
   <translation>合成数据：四簇样本，对角同类。</translation>
  </message>
  <message>
   <source>Two synthetic arcs that hook into each other.</source>
   <translation>合成数据：两段交错的圆弧。</translation>
  </message>
  <message>
   <source>One synthetic ring inside another.</source>
   <translation>合成数据：内外两个圆环。</translation>
  </message>
  <message>
   <source>Two synthetic arms that wind around each other.</source>
   <translation>合成数据：两条缠绕的螺线。</translation>
  </message>
  <message>
   <source>Height and weight</source>
   <translation>身高与体重</translation>
  </message>
  <message>
   <source>Eighty synthetic adults: nobody was measured.</source>
   <translation>合成数据：八十名成人，并非实测。</translation>
  </message>
  <message>
   <source>Iris flowers</source>
   <translation>鸢尾花</translation>
  </message>
  <message>
   <source>Petals of two species. Data: Edgar Anderson and R. A. Fisher (1936).</source>
   <translation>两种鸢尾的花瓣。数据：Edgar Anderson 与 R. A. Fisher（1936）。</translation>
  </message>
  <message>
   <source>Palmer penguins</source>
   <translation>帕尔默企鹅</translation>
  </message>
  <message>
   <source>Bills of two species. Data: Kristen Gorman and Palmer Station LTER (CC0).</source>
   <translation>两种企鹅的喙。数据：Kristen Gorman 与 Palmer Station LTER（CC0）。</translation>
  </message>
  <message>
   <source>A rare illness</source>
   <translation>罕见病</translation>
  </message>
  <message>
   <source>Three hundred synthetic patients, of whom fifteen are sick.</source>
   <translation>三百名合成的受检者，其中十五人患病。</translation>
  </message>
  <message>
   <source>Three synthetic clouds around a centre.</source>
   <translation>围绕中心的三团合成数据。</translation>
  </message>
  <message>
   <source>Three synthetic bands. No line parts the middle one from the rest.</source>
   <translation>三条带状的合成数据。没有直线能把中间一类与其余分开。</translation>
  </message>
  <message>
   <source>Four synthetic blades that curve around each other.</source>
   <translation>四片相互盘绕的叶片，合成数据。</translation>
  </message>
  <message>
   <source>Three irises</source>
   <translation>三种鸢尾花</translation>
  </message>
  <message>
   <source>Petals of three species. Data: Edgar Anderson and R. A. Fisher (1936).</source>
   <translation>三个品种的花瓣。数据：Edgar Anderson 与 R. A. Fisher（1936）。</translation>
  </message>
  <message>
   <source>Three penguins</source>
   <translation>三种企鹅</translation>
  </message>
  <message>
   <source>Bills of three species. Data: Kristen Gorman and Palmer Station LTER (CC0).</source>
   <translation>三种企鹅的喙。数据：Kristen Gorman 与 Palmer Station LTER（CC0）。</translation>
  </message>
  <message>
   <source>A share of errors</source>
   <translation>间隔错误的比例</translation>
  </message>
  <message>
   <source>Two noisy synthetic arcs. ν says how many points may break the margin.</source>
   <translation>两段带噪声的合成圆弧。ν 限定间隔错误的比例。</translation>
  </message>
  <message>
   <source>Odd ones out</source>
   <translation>找出异常点</translation>
  </message>
  <message>
   <source>Two synthetic clouds without labels, and five strays.</source>
   <translation>两团没有标记的合成样本，外加五个孤立点。</translation>
  </message>
  <message>
   <source>A wave</source>
   <translation>正弦波</translation>
  </message>
  <message>
   <source>Forty synthetic readings of a sine, with noise.</source>
   <translation>正弦曲线的四十个合成观测值，带有噪声。</translation>
  </message>
  <message>
   <source>Separable</source>
   <translation>线性可分</translation>
  </message>
  <message>
   <source>Overlapping</source>
   <translation>两类重叠</translation>
  </message>
  <message>
   <source>One outlier</source>
   <translation>一个离群点</translation>
  </message>
  <message>
   <source>Unbalanced</source>
   <translation>类别不平衡</translation>
  </message>
  <message>
   <source>XOR</source>
   <translation>异或</translation>
  </message>
  <message>
   <source>Moons</source>
   <translation>月牙</translation>
  </message>
  <message>
   <source>Circles</source>
   <translation>圆环</translation>
  </message>
  <message>
   <source>Spirals</source>
   <translation>螺旋</translation>
  </message>
  <message>
   <source>Blobs</source>
   <translation>团簇</translation>
  </message>
  <message>
   <source>Stripes</source>
   <translation>条带</translation>
  </message>
  <message>
   <source>Pinwheel</source>
   <translation>风车</translation>
  </message>
  <message>
   <source>{name} must be one of: {choices}.</source>
   <translation>{name} 必须是以下之一：{choices}。</translation>
  </message>
  <message>
   <source>A balance is for the two-class shapes, and a number of classes for the others.</source>
   <translation>正类比例只用于二分类的形状，类别数只用于其他形状。</translation>
  </message>
  <message>
   <source>The size must be at least 2, the seed at least 0, and noise and balance from 0 to 1.</source>
   <translation>点数至少为 2，随机种子至少为 0，噪声和类别比例须在 0 到 1 之间。</translation>
  </message>
  <message>
   <source>An equation can be at most {limit} characters long.</source>
   <translation>方程最长 {limit} 个字符。</translation>
  </message>
  <message>
   <source>With w₁ = w₂ = 0 there is no line.</source>
   <translation>w₁ = w₂ = 0 时不构成直线。</translation>
  </message>
  <message>
   <source>Type a straight line, such as 4x + 7y = 28 or x1 = 3.</source>
   <translation>请输入直线方程，如 4x + 7y = 28 或 x1 = 3。</translation>
  </message>
  <message>
   <source>A line needs three numbers: w₁, w₂ and b.</source>
   <translation>一条直线需要三个数：w₁、w₂ 和 b。</translation>
  </message>
  <message>
   <source>w₁, w₂ and b must be numbers between −1e100 and 1e100.</source>
   <translation>w₁、w₂ 和 b 必须是 −1e100 到 1e100 之间的数。</translation>
  </message>
  <message>
   <source>The threshold must be a number between −1e100 and 1e100.</source>
   <translation>阈值必须是 −1e100 到 1e100 之间的数。</translation>
  </message>
  <message>
   <source>A threshold is for two classes, and there are {n}.</source>
   <translation>阈值只用于二分类，而现在有 {n} 个类别。</translation>
  </message>
  <message>
   <source>A scene holds at most {limit} notes, and as many changed labels.</source>
   <translation>一个场景最多有 {limit} 条批注，改动过的标注也以此为限。</translation>
  </message>
  <message>
   <source>A note or label holds at most {limit} characters.</source>
   <translation>每条批注或标注最多 {limit} 个字符。</translation>
  </message>
  <message>
   <source>A note or label holds at most {each} formulas, and a scene {limit}.</source>
   <translation>每条批注或标注最多含 {each} 个公式，整个场景最多 {limit} 个。</translation>
  </message>
  <message>
   <source>A scene's formulas hold at most {limit} characters in all.</source>
   <translation>一个场景中的公式合计最多 {limit} 个字符。</translation>
  </message>
  <message>
   <source>The place of a note or label must be numbers between −1e100 and 1e100.</source>
   <translation>批注或标注的坐标必须在 −1e100 到 1e100 之间。</translation>
  </message>
  <message>
   <source>A label is changed twice.</source>
   <translation>同一标注被重复设置。</translation>
  </message>
  <message>
   <source>Note {n}: {fault}</source>
   <translation>第 {n} 条批注：{fault}</translation>
  </message>
  <message>
   <source>there is no such point.</source>
   <translation>所指的样本点不存在。</translation>
  </message>
  <message>
   <source>it needs a place, “at”.</source>
   <translation>缺少位置“at”。</translation>
  </message>
  <message>
   <source>an arrow has either “to”, or “point” and “arrow”.</source>
   <translation>箭头要么给出“to”，要么同时给出“point”和“arrow”。</translation>
  </message>
  <message>
   <source>it has neither words nor an arrow.</source>
   <translation>既没有文字，也没有箭头。</translation>
  </message>
  <message>
   <source>Write “{text}” without commas, and with a point for decimals.</source>
   <translation>“{text}”中不能有逗号，小数请用小数点。</translation>
  </message>
  <message>
   <source>“{text}” is not a number.</source>
   <translation>“{text}”不是数字。</translation>
  </message>
  <message>
   <source>y must hold one label for each of the {n} points.</source>
   <translation>y 必须为 {n} 个点各给出一个标签。</translation>
  </message>
  <message>
   <source>Each coordinate must be a number between −1e15 and 1e15.</source>
   <translation>坐标必须是 −1e15 到 1e15 之间的数。</translation>
  </message>
  <message>
   <source>The points must have the shape (n, 2), not {shape}.</source>
   <translation>样本点数组的形状必须是 (n, 2)，不能是 {shape}。</translation>
  </message>
  <message>
   <source>{name} must be an array of numbers.</source>
   <translation>{name} 必须是数值数组。</translation>
  </message>
  <message>
   <source>Margin holds at most {limit} points.</source>
   <translation>Margin 最多容纳 {limit} 个点。</translation>
  </message>
  <message>
   <source>Margin takes 2 to {limit} classes, not {n}.</source>
   <translation>Margin 支持 2 到 {limit} 个类别，不能是 {n} 个。</translation>
  </message>
  <message>
   <source>Each label must be +1 or −1, not {value}.</source>
   <translation>标签必须是 +1 或 −1，不能是 {value}。</translation>
  </message>
  <message>
   <source>Each label must be a class's number, 0 to {last}, not {value}.</source>
   <translation>标记必须是 0 到 {last} 的类别编号，不能是 {value}。</translation>
  </message>
  <message>
   <source>{name} must hold {n} numbers.</source>
   <translation>{name} 必须包含 {n} 个数。</translation>
  </message>
  <message>
   <source>A weight must be 0, or positive from 1e-12 to 1e12, not {value}.</source>
   <translation>权重必须是 0，或 1e-12 到 1e12 之间的正数，不能是 {value}。</translation>
  </message>
  <message>
   <source>class_weight must be “balanced”, or give the classes their weights.</source>
   <translation>class_weight 必须是“balanced”，或给出各类别的权重。</translation>
  </message>
  <message>
   <source>edge_on must be true or false.</source>
   <translation>edge_on 必须是 true 或 false。</translation>
  </message>
  <message>
   <source>{name} must be a number from {low} to {high}.</source>
   <translation>{name} 必须是 {low} 到 {high} 之间的数。</translation>
  </message>
  <message>
   <source>{name} gives {share}</source>
   <translation>{name} 贡献 {share}</translation>
  </message>
  <message>
   <source>w from the support vectors</source>
   <translation>由支持向量求 w</translation>
  </message>
  <message>
   <source>The solver's w</source>
   <translation>求解器所得的 w</translation>
  </message>
  <message>
   <source>The KKT conditions</source>
   <translation>KKT 条件</translation>
  </message>
  <message>
   <source>The solver's KKT conditions</source>
   <translation>求解器结果的 KKT 条件</translation>
  </message>
  <message>
   <source>Every α is 0 so far, and so is w.</source>
   <translation>目前所有 α 都为 0，所以 w 也为 0。</translation>
  </message>
  <message>
   <source>the last factor is {n} points together</source>
   <translation>最后一个因子是 {n} 个点的连乘积</translation>
  </message>
  <message>
   <source>total loss</source>
   <translation>总损失</translation>
  </message>
  <message>
   <source>total weight</source>
   <translation>权重之和</translation>
  </message>
  <message>
   <source>cross-entropy</source>
   <translation>交叉熵</translation>
  </message>
  <message>
   <source>With the penalty:</source>
   <translation>加上正则化项：</translation>
  </message>
  <message>
   <source>objective</source>
   <translation>目标函数</translation>
  </message>
  <message>
   <source>cross-entropy + penalty</source>
   <translation>交叉熵 + 正则化项</translation>
  </message>
  <message>
   <source>Likelihood and cross-entropy</source>
   <translation>似然与交叉熵</translation>
  </message>
  <message>
   <source>Labels ±1, or 1 and 0</source>
   <translation>类别标记：±1 与 1、0</translation>
  </message>
  <message>
   <source>b folded into θ</source>
   <translation>把 b 并入 θ</translation>
  </message>
  <message>
   <source>The two classes</source>
   <translation>两个类别</translation>
  </message>
  <message>
   <source>its share of the weight</source>
   <translation>该类权重所占的比例</translation>
  </message>
  <message>
   <source>its share of the points</source>
   <translation>该类样本所占比例</translation>
  </message>
  <message>
   <source>The classes</source>
   <translation>各类的参数</translation>
  </message>
  <message>
   <source>The densities here are too small to write, so these are their logarithms.</source>
   <translation>此处概率密度过小，以下取对数表示。</translation>
  </message>
  <message>
   <source>Bayes' rule</source>
   <translation>贝叶斯公式</translation>
  </message>
  <message>
   <source>ν lies between the share of margin errors, which have γ̂ &lt; 1, and the share of support vectors.</source>
   <translation>ν 是间隔错误（γ̂ &lt; 1）比例的上界，也是支持向量比例的下界。</translation>
  </message>
  <message>
   <source>Here n and each count are sums of weights.</source>
   <translation>这里 n 和各项个数都是权重之和。</translation>
  </message>
  <message>
   <source>margin errors</source>
   <translation>间隔错误</translation>
  </message>
  <message>
   <source>support vectors</source>
   <translation>支持向量</translation>
  </message>
  <message>
   <source>largest ν</source>
   <translation>ν 的最大值</translation>
  </message>
  <message>
   <source>What ν promises</source>
   <translation>ν 的含义</translation>
  </message>
  <message>
   <source>Here w, b, ξ and α are divided by ρ, so that the margins are f = ±1. That is the kernel SVM with this C.</source>
   <translation>把 w、b、ξ 和 α 都除以 ρ，间隔边界就成为 f = ±1，所得正是取下面这个 C 的核支持向量机。</translation>
  </message>
  <message>
   <source>From ν to C</source>
   <translation>由 ν 求 C</translation>
  </message>
  <message>
   <source>Give each constraint γ̂ᵢ ≥ ρ − ξᵢ a multiplier αᵢ ≥ 0, and each ξᵢ ≥ 0 a multiplier μᵢ ≥ 0.</source>
   <translation>对约束 γ̂ᵢ ≥ ρ − ξᵢ 引入乘子 αᵢ ≥ 0，对 ξᵢ ≥ 0 引入乘子 μᵢ ≥ 0。</translation>
  </message>
  <message>
   <source>f &lt; 0, so it is an outlier.</source>
   <translation>f &lt; 0，是异常点。</translation>
  </message>
  <message>
   <source>f &gt; 0, so it is inside the region.</source>
   <translation>f &gt; 0，在区域之内。</translation>
  </message>
  <message>
   <source>f = 0, so it is on the region's edge.</source>
   <translation>f = 0，在区域的边界上。</translation>
  </message>
  <message>
   <source>ν lies between the share of outliers and the share of support vectors.</source>
   <translation>ν 是异常点比例的上界，也是支持向量比例的下界。</translation>
  </message>
  <message>
   <source>outliers</source>
   <translation>异常点</translation>
  </message>
  <message>
   <source>Give each constraint w·φ(xᵢ) ≥ ρ − ξᵢ a multiplier αᵢ ≥ 0, and each ξᵢ ≥ 0 a multiplier μᵢ ≥ 0.</source>
   <translation>对约束 w·φ(xᵢ) ≥ ρ − ξᵢ 引入乘子 αᵢ ≥ 0，对 ξᵢ ≥ 0 引入乘子 μᵢ ≥ 0。</translation>
  </message>
  <message>
   <source>dual</source>
   <translation>对偶目标值</translation>
  </message>
  <message>
   <source>So a point inside has α = 0, and an outlier has α = {bound}. As Σ α = νn, at most νn are outliers.</source>
   <translation>因此区域内的点 α = 0，异常点 α = {bound}。由 Σ α = νn 可知，异常点至多有 νn 个。</translation>
  </message>
  <message>
   <source>primal</source>
   <translation>原始目标值</translation>
  </message>
  <message>
   <source>A point with γ̂ = 0 adds no loss, but the perceptron still corrects it.</source>
   <translation>γ̂ = 0 的点损失为 0，但感知机仍将其视为误分类点并更新参数。</translation>
  </message>
  <message>
   <source>The objective</source>
   <translation>目标函数</translation>
  </message>
  <message>
   <source>the residual</source>
   <translation>残差</translation>
  </message>
  <message>
   <source>It is outside the tube.</source>
   <translation>该点在 ε-间隔带之外。</translation>
  </message>
  <message>
   <source>It is on the tube's edge.</source>
   <translation>该点在 ε-间隔带的边界上。</translation>
  </message>
  <message>
   <source>It is inside the tube, and costs nothing.</source>
   <translation>该点在 ε-间隔带内，不计损失。</translation>
  </message>
  <message>
   <source>Outside the tube: {outside} of {n}. Only those pay slack.</source>
   <translation>{n} 个点中有 {outside} 个在 ε-间隔带之外，只有这些点计损失。</translation>
  </message>
  <message>
   <source>RMS residual</source>
   <translation>均方根残差</translation>
  </message>
  <message>
   <source>The whole set</source>
   <translation>整个训练集</translation>
  </message>
  <message>
   <source>With rᵢ = xᵢ₂ − g(xᵢ₁), the tube's upper edge gets a multiplier αᵢ ≥ 0, and its lower edge αᵢ* ≥ 0.</source>
   <translation>记 rᵢ = xᵢ₂ − g(xᵢ₁)，对 ε-间隔带的上、下边界分别引入乘子 αᵢ ≥ 0 和 αᵢ* ≥ 0。</translation>
  </message>
  <message>
   <source>The slack above is ξᵢ and that below ξᵢ*, with the multipliers μᵢ and μᵢ*.</source>
   <translation>上、下两侧的松弛变量为 ξᵢ 和 ξᵢ*，对应的乘子为 μᵢ 和 μᵢ*。</translation>
  </message>
  <message>
   <source>So a point inside the tube has α = α* = 0, and no say in the curve.</source>
   <translation>因此带内的点 α = α* = 0，对曲线没有影响。</translation>
  </message>
  <message>
   <source>pulls up</source>
   <translation>向上拉</translation>
  </message>
  <message>
   <source>pulls down</source>
   <translation>向下拉</translation>
  </message>
  <message>
   <source>Write aᵢ = αᵢ − αᵢ*. At the optimum, one of the two is 0.</source>
   <translation>记 aᵢ = αᵢ − αᵢ*。在最优解处，两者至少有一个为 0。</translation>
  </message>
  <message>
   <source>Taking the largest f from each changes no probability, and keeps the powers small.</source>
   <translation>各个 f 同时减去最大值，概率不变，指数也不会过大。</translation>
  </message>
  <message>
   <source>loss</source>
   <translation>损失</translation>
  </message>
  <message>
   <source>Each class's w and b</source>
   <translation>各类的 w 和 b</translation>
  </message>
  <message>
   <source>φ(x) is the point in the kernel's feature space.</source>
   <translation>φ(x) 是样本点在核函数特征空间中的像。</translation>
  </message>
  <message>
   <source>Give each constraint γ̂ᵢ ≥ 1 a multiplier αᵢ ≥ 0: the price of breaking it.</source>
   <translation>对每个约束条件 γ̂ᵢ ≥ 1 引入拉格朗日乘子 αᵢ ≥ 0。</translation>
  </message>
  <message>
   <source>Give each constraint γ̂ᵢ ≥ 1 − ξᵢ a multiplier αᵢ ≥ 0, and each ξᵢ ≥ 0 a multiplier μᵢ ≥ 0.</source>
   <translation>对约束条件 γ̂ᵢ ≥ 1 − ξᵢ 和 ξᵢ ≥ 0 分别引入拉格朗日乘子 αᵢ ≥ 0 和 μᵢ ≥ 0。</translation>
  </message>
  <message>
   <source>the classes weigh the same</source>
   <translation>两类的 α 之和相等</translation>
  </message>
  <message>
   <source>Since μᵢ ≥ 0, no α can pass {bound}.</source>
   <translation>由 μᵢ ≥ 0 可知，α 不能超过 {bound}。</translation>
  </message>
  <message>
   <source>each class's total α</source>
   <translation>每一类的 α 之和</translation>
  </message>
  <message>
   <source>mean of +1, weighted by α</source>
   <translation>正类按 α 加权的均值</translation>
  </message>
  <message>
   <source>mean of −1, weighted by α</source>
   <translation>负类按 α 加权的均值</translation>
  </message>
  <message>
   <source>Only α is left, and the points appear only in inner products.</source>
   <translation>变量只剩下 α，样本点只以内积的形式出现。</translation>
  </message>
  <message>
   <source>So α = 0 means γ̂ ≥ 1 ({zero} here), 0 &lt; α &lt; {bound} means γ̂ = 1 ({free}), and α = {bound} means γ̂ ≤ 1 ({full}).</source>
   <translation>因此，α = 0 时 γ̂ ≥ 1（{zero} 个点）；0 &lt; α &lt; {bound} 时 γ̂ = 1（{free} 个点）；α = {bound} 时 γ̂ ≤ 1（{full} 个点）。</translation>
  </message>
  <message>
   <source>So a point either has α = 0 ({zero} here), or α &gt; 0 and γ̂ = 1 ({free}).</source>
   <translation>因此，样本点要么 α = 0（{zero} 个），要么 α &gt; 0 且 γ̂ = 1（{free} 个）。</translation>
  </message>
  <message>
   <source>from {name}, which has γ̂ = 1</source>
   <translation>由 {name} 的 γ̂ = 1 求得</translation>
  </message>
  <message>
   <source>No dual value is above any primal value, so where the two are equal, both are optimal.</source>
   <translation>对偶问题的目标值不会超过原始问题的目标值，所以两者相等时，都已达到最优。</translation>
  </message>
  <message>
   <source>the best for this w</source>
   <translation>取对该 w 最优的值</translation>
  </message>
  <message>
   <source>The line of your α</source>
   <translation>你的 α 确定的直线</translation>
  </message>
  <message>
   <source>The duality gap</source>
   <translation>对偶间隙</translation>
  </message>
  <message>
   <source>The dual</source>
   <translation>对偶问题</translation>
  </message>
  <message>
   <source>Each machine has its own dual. Select one to see it.</source>
   <translation>每个二分类器都有各自的对偶问题，请先选择一个。</translation>
  </message>
  <message>
   <source>No line is allowed in the primal, and the dual grows without bound. A soft margin bounds α by C.</source>
   <translation>原始问题没有可行解，对偶问题的目标值可以无限增大。改用软间隔，α 就有了上界 C。</translation>
  </message>
  <message>
   <source>The dual has no maximum</source>
   <translation>对偶问题没有最大值</translation>
  </message>
  <message>
   <source>The solver has no answer</source>
   <translation>未求得解</translation>
  </message>
  <message>
   <source>Solving…</source>
   <translation>正在求解…</translation>
  </message>
  <message>
   <source>Move a slider, and the canvas draws your α and numbers the points.</source>
   <translation>拖动任一滑块，画布上就会画出你的 α，并标出各点的编号。</translation>
  </message>
  <message>
   <source>{model} has no equation to export.</source>
   <translation>{model}没有可导出的方程。</translation>
  </message>
  <message>
   <source>There is no boundary to write down.</source>
   <translation>没有可写出的决策边界。</translation>
  </message>
  <message>
   <source>{model} has no script to export.</source>
   <translation>{model}没有可导出的脚本。</translation>
  </message>
  <message>
   <source>There is no fit to reproduce: its status is {status}.</source>
   <translation>没有可复现的拟合结果：其状态为 {status}。</translation>
  </message>
  <message>
   <source>{file}: the name must end in one of {endings}.</source>
   <translation>{file}：扩展名必须是 {endings} 之一。</translation>
  </message>
  <message>
   <source>The probe at {place}</source>
   <translation>探针 {place}</translation>
  </message>
  <message>
   <source>Predicted {label}.</source>
   <translation>预测为 {label}。</translation>
  </message>
  <message>
   <source>Predicted {label}, which is right.</source>
   <translation>预测为 {label}，正确。</translation>
  </message>
  <message>
   <source>Predicted {label}, which is wrong.</source>
   <translation>预测为 {label}，错误。</translation>
  </message>
  <message>
   <source>It is held out, so it has no part in the fit.</source>
   <translation>该点属于测试集，不参与训练。</translation>
  </message>
  <message>
   <source>Point {name} at {place}, y = {y}</source>
   <translation>点 {name}，位于 {place}，y = {y}</translation>
  </message>
  <message>
   <source>{positive} against {negative}: a vote for {winner}</source>
   <translation>{positive} 对 {negative}：{winner} 得一票</translation>
  </message>
  <message>
   <source>The votes:</source>
   <translation>得票：</translation>
  </message>
  <message>
   <source>A tie, so the largest sum of signed f wins. The other class's f counts as negative.</source>
   <translation>出现平票，改比各类的 f 之和，大者胜出。该类是负类时，f 取相反数。</translation>
  </message>
  <message>
   <source>No class has f ≥ 0 here. The largest f wins all the same.</source>
   <translation>此处没有一类满足 f ≥ 0，仍取 f 最大的一类。</translation>
  </message>
  <message>
   <source>Only {name} has f ≥ 0 here.</source>
   <translation>此处只有 {name} 满足 f ≥ 0。</translation>
  </message>
  <message>
   <source>Several classes have f ≥ 0 here: {names}. The largest f wins.</source>
   <translation>此处有多类满足 f ≥ 0：{names}。取 f 最大的一类。</translation>
  </message>
  <message>
   <source>The machines' σ(f) need not add up to 1, so each is divided by their sum.</source>
   <translation>各二分类器的 σ(f) 之和未必为 1，所以再除以总和。</translation>
  </message>
  <message>
   <source>Of equal scores, the first class wins.</source>
   <translation>得分相同时，取排在前面的一类。</translation>
  </message>
  <message>
   <source>The Lagrangian</source>
   <translation>构造拉格朗日函数</translation>
  </message>
  <message>
   <source>Set its derivatives to zero</source>
   <translation>令偏导数为零</translation>
  </message>
  <message>
   <source>Put them back in: the dual</source>
   <translation>代回，得到对偶问题</translation>
  </message>
  <message>
   <source>The primal and the dual meet</source>
   <translation>原始问题与对偶问题的最优值相等</translation>
  </message>
  <message>
   <source>Stationarity</source>
   <translation>驻点条件</translation>
  </message>
  <message>
   <source>Primal feasibility</source>
   <translation>原始可行性</translation>
  </message>
  <message>
   <source>Dual feasibility</source>
   <translation>对偶可行性</translation>
  </message>
  <message>
   <source>Complementary slackness</source>
   <translation>互补松弛条件</translation>
  </message>
  <message>
   <source>duality gap</source>
   <translation>对偶间隙</translation>
  </message>
  <message>
   <source>optimal</source>
   <translation>最优</translation>
  </message>
  <message>
   <source>The plane in feature space</source>
   <translation>特征空间中的超平面</translation>
  </message>
  <message>
   <source>Lift both points, and take the inner product up there:</source>
   <translation>先把两个点映射到特征空间，再求内积：</translation>
  </message>
  <message>
   <source>Or stay in the plane, and never form φ:</source>
   <translation>也可以不求 φ，直接在原平面上计算：</translation>
  </message>
  <message>
   <source>Shift-click two points to work it out for them.</source>
   <translation>按住 Shift 单击两个样本点，即可改用这两个点计算。</translation>
  </message>
  <message>
   <source>The kernel trick</source>
   <translation>核技巧</translation>
  </message>
  <message>
   <source>With w = 0 there is no line, and so no margin.</source>
   <translation>w = 0 时不构成直线，几何间隔没有定义。</translation>
  </message>
  <message>
   <source>Gap</source>
   <translation>间隔带宽度</translation>
  </message>
  <message>
   <source>no weight, so γ̂ is free</source>
   <translation>权重为 0，对 γ̂ 没有要求</translation>
  </message>
  <message>
   <source>{n} point breaks its condition.</source>
   <translation>有 {n} 个点违反 KKT 条件。</translation>
  </message>
  <message>
   <source>{n} points break their conditions.</source>
   <translation>有 {n} 个点违反 KKT 条件。</translation>
  </message>
  <message>
   <source>All {n} points meet their conditions.</source>
   <translation>{n} 个点均满足 KKT 条件。</translation>
  </message>
  <message>
   <source>Select any of the other {n} to see its own.</source>
   <translation>其余 {n} 个点，选中即可查看。</translation>
  </message>
  <message>
   <source>This line is not allowed: every point needs γ̂ ≥ 1.</source>
   <translation>这条直线不是可行解：每个点都须满足 γ̂ ≥ 1。</translation>
  </message>
  <message>
   <source>the solver's</source>
   <translation>求解器</translation>
  </message>
  <message>
   <source>on the +1 hull</source>
   <translation>在 +1 类的凸包上</translation>
  </message>
  <message>
   <source>on the −1 hull</source>
   <translation>在 −1 类的凸包上</translation>
  </message>
  <message>
   <source>The hulls' closest pair</source>
   <translation>两个凸包的最近点对</translation>
  </message>
  <message>
   <source>its weight</source>
   <translation>该点的权重</translation>
  </message>
  <message>
   <source>its own weight times its class's</source>
   <translation>样本权重乘以类别权重</translation>
  </message>
  <message>
   <source>in feature space</source>
   <translation>在特征空间中</translation>
  </message>
  <message>
   <source>odds</source>
   <translation>几率</translation>
  </message>
  <message>
   <source>log odds</source>
   <translation>对数几率</translation>
  </message>
  <message>
   <source>threshold</source>
   <translation>阈值</translation>
  </message>
  <message>
   <source>predicted +1 when f ≥ this</source>
   <translation>f 不小于此值时预测为 +1</translation>
  </message>
  <message>
   <source>That is, when p ≥ {p}.</source>
   <translation>也就是 p ≥ {p} 时。</translation>
  </message>
  <message>
   <source>Predicted {label}. A probe has no label, so y = +1 is taken.</source>
   <translation>预测为 {label}。探针没有类别标记，这里取 y = +1。</translation>
  </message>
  <message>
   <source>The start</source>
   <translation>初始状态</translation>
  </message>
  <message>
   <source>One point pulls on {theta}</source>
   <translation>用一个样本点更新 {theta}</translation>
  </message>
  <message>
   <source>{n} point pulls on {theta}</source>
   <translation>用 {n} 个样本点更新 {theta}</translation>
  </message>
  <message>
   <source>All {n} points pull on {theta}</source>
   <translation>用全部 {n} 个样本点更新 {theta}</translation>
  </message>
  <message>
   <source>The loss curves down here, so H keeps only its upward part</source>
   <translation>损失函数在此处非凸，H 只保留正曲率部分</translation>
  </message>
  <message>
   <source>The curvature H steers {theta}</source>
   <translation>用黑塞矩阵 H 修正 {theta} 的更新方向</translation>
  </message>
  <message>
   <source>This point is not on its own side</source>
   <translation>该点是误分类点</translation>
  </message>
  <message>
   <source>A pair of points trades α</source>
   <translation>同时优化两个 α</translation>
  </message>
  <message>
   <source>{quotient}, cut to {delta} by {bounds}</source>
   <translation>{quotient}，受 {bounds} 限制，剪辑为 {delta}</translation>
  </message>
  <message>
   <source>Its terms cancel too closely to be written out.</source>
   <translation>各项几乎相互抵消，无法逐项列出。</translation>
  </message>
  <message>
   <source>{n} other</source>
   <translation>其余 {n} 个</translation>
  </message>
  <message>
   <source>{n} others</source>
   <translation>其余 {n} 个</translation>
  </message>
  <message>
   <source>This is solved for each pair of classes. Most votes win. Select a pair to see its working.</source>
   <translation>每两类求解一次上述问题，得票最多的类胜出。选择其中一对，可查看推导。</translation>
  </message>
  <message>
   <source>This is solved for each class against the rest. The largest f wins. Select one to see its working.</source>
   <translation>每一类对其余各类求解一次上述问题，f 最大的类胜出。选择其中一个，可查看推导。</translation>
  </message>
  <message>
   <source>{reason} Click another, or place the probe.</source>
   <translation>{reason}可点击其他点，或放置探针。</translation>
  </message>
  <message>
   <source>This point's own class does worst.</source>
   <translation>真实类别在这个点上最不占优。</translation>
  </message>
  <message>
   <source>Set a line of your own, and it is worked through here.</source>
   <translation>画出你的直线后，这里会给出计算过程。</translation>
  </message>
  <message>
   <source>This point has the smallest margin.</source>
   <translation>该点的函数间隔最小。</translation>
  </message>
  <message>
   <source>Click a point, or put the probe anywhere with the Probe tool, to see its arithmetic here.</source>
   <translation>单击样本点，或用“探针”工具单击任意位置，即可查看该处的计算过程。</translation>
  </message>
  <message>
   <source>This point lies farthest out.</source>
   <translation>这个点偏离最远。</translation>
  </message>
  <message>
   <source>Point {name} at {place}</source>
   <translation>样本点 {name}，位于 {place}</translation>
  </message>
  <message>
   <source>In this machine, {positive} is +1 and {negative} is −1.</source>
   <translation>在这个二分类器中，{positive} 为 +1，{negative} 为 −1。</translation>
  </message>
  <message>
   <source>scale: 1/(2 Var), over both coordinates together</source>
   <translation>scale：1/(2 Var)，两个坐标合在一起求方差</translation>
  </message>
  <message>
   <source>scale: 1/Var of x₁</source>
   <translation>scale：x₁ 方差的倒数</translation>
  </message>
  <message>
   <source>Point i has the weight sᵢ, and counts as that many copies.</source>
   <translation>第 i 个点的权重为 sᵢ，相当于把该点重复 sᵢ 次。</translation>
  </message>
  <message>
   <source>class weight</source>
   <translation>类别权重</translation>
  </message>
  <message>
   <source>Training: {step}</source>
   <translation>训练：{step}</translation>
  </message>
  <message>
   <source>The optimum is hidden</source>
   <translation>最优解已隐藏</translation>
  </message>
  <message>
   <source>Where the solver stopped</source>
   <translation>求解器停止时的结果</translation>
  </message>
  <message>
   <source>The solver's line</source>
   <translation>求解器的直线</translation>
  </message>
  <message>
   <source>The solver's answer</source>
   <translation>求解结果</translation>
  </message>
  <message>
   <source>“{text}” is no class. Type one of: {names}.</source>
   <translation>“{text}”不是类别。请输入其中之一：{names}。</translation>
  </message>
  <message>
   <source>“{text}” is not a label. Type +1 or −1.</source>
   <translation>“{text}”不是类别标记，请输入 +1 或 −1。</translation>
  </message>
  <message>
   <source>Errors</source>
   <translation>误分类</translation>
  </message>
  <message>
   <source>Training points on the wrong side</source>
   <translation>训练集中误分类点的个数</translation>
  </message>
  <message>
   <source>Margin</source>
   <translation>几何间隔</translation>
  </message>
  <message>
   <source>The geometric margin, negative when a point is on the wrong side</source>
   <translation>几何间隔，有误分类点时为负</translation>
  </message>
  <message>
   <source>Hinge loss</source>
   <translation>合页损失</translation>
  </message>
  <message>
   <source>The mean of max(0, 1 − γ̂) over the training points, by weight</source>
   <translation>训练集上 max(0, 1 − γ̂) 的加权平均</translation>
  </message>
  <message>
   <source>Log loss</source>
   <translation>对数损失</translation>
  </message>
  <message>
   <source>The mean of log(1 + e^−γ̂) over the training points, by weight</source>
   <translation>训练集上 log(1 + e^−γ̂) 的加权平均</translation>
  </message>
  <message>
   <source>Support</source>
   <translation>支持向量</translation>
  </message>
  <message>
   <source>The number of support vectors</source>
   <translation>支持向量的个数</translation>
  </message>
  <message>
   <source>Test</source>
   <translation>测试集</translation>
  </message>
  <message>
   <source>Accuracy on the held-out points</source>
   <translation>测试集上的准确率</translation>
  </message>
  <message>
   <source>Hidden for now</source>
   <translation>暂时隐藏</translation>
  </message>
  <message>
   <source>This model has no such machine.</source>
   <translation>该模型没有这个二分类器。</translation>
  </message>
  <message>
   <source>no numbers above {limit} points</source>
   <translation>样本点超过 {limit} 个时不显示编号</translation>
  </message>
  <message>
   <source>convex hull</source>
   <translation>凸包</translation>
  </message>
  <message>
   <source>the hulls overlap</source>
   <translation>凸包重叠</translation>
  </message>
  <message>
   <source>closest pair</source>
   <translation>最近点对</translation>
  </message>
  <message>
   <source>{n} vote</source>
   <translation>{n} 票</translation>
  </message>
  <message>
   <source>{n} votes</source>
   <translation>{n} 票</translation>
  </message>
  <message>
   <source>{votes}, a tie</source>
   <translation>{votes}，平票</translation>
  </message>
  <message>
   <source>mean</source>
   <translation>均值</translation>
  </message>
  <message>
   <source>1 and 2 deviations</source>
   <translation>1 倍和 2 倍标准差</translation>
  </message>
  <message>
   <source>no reduced hulls above {limit} points</source>
   <translation>超过 {limit} 个点时不画缩减凸包</translation>
  </message>
  <message>
   <source>reduced hull</source>
   <translation>缩减凸包</translation>
  </message>
  <message>
   <source>line of your α</source>
   <translation>你的 α 确定的直线</translation>
  </message>
  <message>
   <source>your α</source>
   <translation>你的 α</translation>
  </message>
  <message>
   <source>your α, all 0</source>
   <translation>你的 α（全为 0）</translation>
  </message>
  <message>
   <source>means weighted by α</source>
   <translation>按 α 加权的均值</translation>
  </message>
  <message>
   <source>your line</source>
   <translation>你的直线</translation>
  </message>
  <message>
   <source>solver’s line</source>
   <translation>求解器的直线</translation>
  </message>
  <message>
   <source>boundary</source>
   <translation>决策边界</translation>
  </message>
  <message>
   <source>predicted</source>
   <translation>预测类别</translation>
  </message>
  <message>
   <source>{name} (out of view)</source>
   <translation>{name}（在视野外）</translation>
  </message>
  <message>
   <source>band</source>
   <translation>间隔带</translation>
  </message>
  <message>
   <source>slack</source>
   <translation>松弛变量</translation>
  </message>
  <message>
   <source>Gap {gap}</source>
   <translation>间隔带宽度 {gap}</translation>
  </message>
  <message>
   <source>Gap {gap} (overlap)</source>
   <translation>间隔带宽度 {gap}（重叠）</translation>
  </message>
  <message>
   <source>largest p</source>
   <translation>最大概率</translation>
  </message>
  <message>
   <source>no class claims</source>
   <translation>各类均判为负</translation>
  </message>
  <message>
   <source>votes tie</source>
   <translation>平票</translation>
  </message>
  <message>
   <source>several claim</source>
   <translation>多个类判为正</translation>
  </message>
  <message>
   <source>The weights change nothing here</source>
   <translation>权重在此不起作用</translation>
  </message>
  <message>
   <source>Close</source>
   <translation>关闭</translation>
  </message>
  <message>
   <source>No points yet</source>
   <translation>还没有样本点</translation>
  </message>
  <message>
   <source>Click to add a point. This model ignores labels.</source>
   <translation>单击添加样本点。此模型不使用类别标记。</translation>
  </message>
  <message>
   <source>No tube of this kernel holds every point</source>
   <translation>用这个核函数，ε-间隔带无法容纳所有样本点</translation>
  </message>
  <message>
   <source>A finite C lets some points lie outside.</source>
   <translation>C 取有限值时，允许部分样本点落在带外。</translation>
  </message>
  <message>
   <source>Set C = 1</source>
   <translation>设 C = 1</translation>
  </message>
  <message>
   <source>With this kernel the points have no inside and outside. The RBF kernel draws round them.</source>
   <translation>这个核函数分不出内外。高斯核可以把样本点围起来。</translation>
  </message>
  <message>
   <source>w = 0, so there is no region</source>
   <translation>w = 0，没有区域可画</translation>
  </message>
  <message>
   <source>Use the RBF kernel</source>
   <translation>改用高斯核</translation>
  </message>
  <message>
   <source>ν = {nu} is too large</source>
   <translation>ν = {nu} 太大</translation>
  </message>
  <message>
   <source>ν = {nu} is too small</source>
   <translation>ν = {nu} 太小</translation>
  </message>
  <message>
   <source>{reason} No ν works here: try another kernel.</source>
   <translation>{reason}这里没有可行的 ν，请换一个核函数。</translation>
  </message>
  <message>
   <source>{reason} The largest that works is {nu}.</source>
   <translation>{reason}最大可取 {nu}。</translation>
  </message>
  <message>
   <source>{reason} It works from {nu} up.</source>
   <translation>{reason}取 {nu} 及以上即可。</translation>
  </message>
  <message>
   <source>Set ν = {nu}</source>
   <translation>取 ν = {nu}</translation>
  </message>
  <message>
   <source>Choose a class, and click to add a point of it.</source>
   <translation>先选择类别，再单击添加样本点。</translation>
  </message>
  <message>
   <source>A boundary needs two classes</source>
   <translation>至少有两个类别才有决策边界</translation>
  </message>
  <message>
   <source>Add a point of the class {name}.</source>
   <translation>请添加一个 {name} 类的点。</translation>
  </message>
  <message>
   <source>the rest</source>
   <translation>其余</translation>
  </message>
  <message>
   <source>{first} against {second}: {trouble}</source>
   <translation>{first} 对 {second}：{trouble}</translation>
  </message>
  <message>
   <source>No training points in {classes}</source>
   <translation>{classes} 没有训练样本</translation>
  </message>
  <message>
   <source>Such a class is never predicted.</source>
   <translation>模型不会预测出这样的类别。</translation>
  </message>
  <message>
   <source>No weight in {classes}</source>
   <translation>{classes} 的权重全为 0</translation>
  </message>
  <message>
   <source>Click to add a ● point, and right-click to add a ✕ point.</source>
   <translation>单击添加 ●，右击添加 ✕。</translation>
  </message>
  <message>
   <source>A boundary needs both classes</source>
   <translation>两类都有样本点才能求出决策边界</translation>
  </message>
  <message>
   <source>w = 0, so there is no line</source>
   <translation>w = 0，不构成直线</translation>
  </message>
  <message>
   <source>No line does better than none. {score}</source>
   <translation>任何直线都不优于常数预测。{score}</translation>
  </message>
  <message>
   <source>The optimum is w = 0, so there is no line</source>
   <translation>最优解是 w = 0，不构成直线</translation>
  </message>
  <message>
   <source>Use the soft margin</source>
   <translation>改用软间隔</translation>
  </message>
  <message>
   <source>The convex hulls of the two classes overlap. A soft margin lets some points cross.</source>
   <translation>两类的凸包有重叠。软间隔允许部分样本点不满足约束。</translation>
  </message>
  <message>
   <source>No line separates these points</source>
   <translation>数据集线性不可分</translation>
  </message>
  <message>
   <source>This kernel cannot separate these points</source>
   <translation>在此核函数下仍不可分</translation>
  </message>
  <message>
   <source>A finite C lets some points cross.</source>
   <translation>C 取有限值时，允许部分样本点不满足约束。</translation>
  </message>
  <message>
   <source>A line separates the classes, so without a penalty the likelihood keeps rising as ‖w‖ grows.</source>
   <translation>两类线性可分，若不加正则化项，似然函数会随 ‖w‖ 增大而不断增大。</translation>
  </message>
  <message>
   <source>There is no finite optimum</source>
   <translation>不存在有限的最优解</translation>
  </message>
  <message>
   <source>Stopped before the answer was found</source>
   <translation>求解已中止，尚未得到最优解</translation>
  </message>
  <message>
   <source>Solve again</source>
   <translation>重新求解</translation>
  </message>
  <message>
   <source>Standardise</source>
   <translation>标准化</translation>
  </message>
  <message>
   <source>Unequal axes: angles are distorted</source>
   <translation>两轴比例不同，角度有失真</translation>
  </message>
  <message>
   <source>Class {label} has no spread in {axis}</source>
   <translation>类别 {label} 在 {axis} 上的方差为 0</translation>
  </message>
  <message>
   <source>Its Gaussian is so thin that it claims next to nothing, until its points differ.</source>
   <translation>该类样本的取值全都相同，高斯分布极窄，几乎不占任何区域。</translation>
  </message>
  <message>
   <source>No point reaches another, so each one's bump is only a speck. Standardising also helps.</source>
   <translation>样本点之间的核函数值接近 0，每个点只影响很小的邻域。也可以先将数据标准化。</translation>
  </message>
  <message>
   <source>The kernel is too narrow for these units</source>
   <translation>相对于数据的尺度，核宽度过小</translation>
  </message>
  <message>
   <source>Widen the kernel</source>
   <translation>增大核宽度</translation>
  </message>
  <message>
   <source>f = b everywhere, and every point is predicted {label}.</source>
   <translation>处处都有 f = b，所有点都被预测为 {label}。</translation>
  </message>
  <message>
   <source>There is nothing to plot. {reason}</source>
   <translation>没有可绘制的内容。{reason}</translation>
  </message>
  <message>
   <source>Place your line to see this plot.</source>
   <translation>画出你的直线后即可显示此图。</translation>
  </message>
  <message>
   <source>This plot is of a classifier, and {model} ignores labels.</source>
   <translation>此图只适用于分类器，而{model}不使用类别标记。</translation>
  </message>
  <message>
   <source>This plot is of two classes. Choose a machine to see it.</source>
   <translation>此图只适用于二分类，请先选择一个二分类器。</translation>
  </message>
  <message>
   <source>This plot is of two classes, and this model fits all the classes at once.</source>
   <translation>此图只适用于二分类，而该模型同时拟合所有类别。</translation>
  </message>
  <message>
   <source>{model} has no such plot. It explains logistic regression.</source>
   <translation>此图用于讲解逻辑回归，不适用于{model}。</translation>
  </message>
  <message>
   <source>This plot would give the answer away, so it waits until the answer is revealed.</source>
   <translation>此图会泄露答案，揭晓后才会显示。</translation>
  </message>
  <message>
   <source>used in this step</source>
   <translation>本步所用的点</translation>
  </message>
  <message>
   <source>fold {number}</source>
   <translation>第 {number} 折</translation>
  </message>
  <message>
   <source>fitted without it: {wrong} of {n} wrong</source>
   <translation>用其余各折训练：该折 {n} 个点中错 {wrong} 个</translation>
  </message>
  <message>
   <source>previous answer</source>
   <translation>上一次的解</translation>
  </message>
  <message>
   <source>missed</source>
   <translation>漏选</translation>
  </message>
  <message>
   <source>right</source>
   <translation>正确</translation>
  </message>
  <message>
   <source>wrong</source>
   <translation>错选</translation>
  </message>
  <message>
   <source>inside, f &gt; 0</source>
   <translation>区域内，f &gt; 0</translation>
  </message>
  <message>
   <source>tube</source>
   <translation>ε-间隔带</translation>
  </message>
  <message>
   <source>support, |α| = C</source>
   <translation>支持向量，|α| = C</translation>
  </message>
  <message>
   <source>support, α = 1</source>
   <translation>支持向量，α = 1</translation>
  </message>
  <message>
   <source>support, at the bound</source>
   <translation>支持向量，达到上界</translation>
  </message>
  <message>
   <source>outlier</source>
   <translation>异常点</translation>
  </message>
  <message>
   <source>point</source>
   <translation>样本点</translation>
  </message>
  <message>
   <source>test point</source>
   <translation>测试点</translation>
  </message>
  <message>
   <source>too many points to show weights</source>
   <translation>点太多，无法显示权重</translation>
  </message>
  <message>
   <source>weight {value}</source>
   <translation>权重 {value}</translation>
  </message>
  <message>
   <source>support vector</source>
   <translation>支持向量</translation>
  </message>
  <message>
   <source>misclassified</source>
   <translation>误分类</translation>
  </message>
  <message>
   <source>support, α = sᵢC</source>
   <translation>支持向量，α = sᵢC</translation>
  </message>
  <message>
   <source>support, α = C</source>
   <translation>支持向量，α = C</translation>
  </message>
  <message>
   <source>touching</source>
   <translation>在间隔边界上</translation>
  </message>
  <message>
   <source>touching, α = 0</source>
   <translation>在间隔边界上，α = 0</translation>
  </message>
  <message>
   <source>Light</source>
   <translation>浅色</translation>
  </message>
  <message>
   <source>Dark</source>
   <translation>深色</translation>
  </message>
  <message>
   <source>High contrast</source>
   <translation>高对比度</translation>
  </message>
  <message>
   <source>Grey print</source>
   <translation>灰度印刷</translation>
  </message>
  <message>
   <source>“{name}” is no colour. Write one such as navy or #0072b2.</source>
   <translation>“{name}”不是颜色。请写成 navy 或 #0072b2 这样的形式。</translation>
  </message>
  <message>
   <source>Slide, 16:9</source>
   <translation>幻灯片，16:9</translation>
  </message>
  <message>
   <source>Paper, 12 × 9 cm</source>
   <translation>论文，12 × 9 厘米</translation>
  </message>
  <message>
   <source>Column, 85 mm</source>
   <translation>单栏，85 mm</translation>
  </message>
  <message>
   <source>Square</source>
   <translation>正方形</translation>
  </message>
  <message>
   <source>The limits need left below right and bottom below top, as in 0, 6, 0, 4.</source>
   <translation>坐标范围的左端须小于右端，下端须小于上端，例如 0, 6, 0, 4。</translation>
  </message>
  <message>
   <source>Give at most {limit} colours and {limit} shapes.</source>
   <translation>颜色最多 {limit} 种，形状最多 {limit} 种。</translation>
  </message>
  <message>
   <source>A title has at most {limit} characters.</source>
   <translation>标题最长 {limit} 个字符。</translation>
  </message>
  <message>
   <source>Only a PNG can carry its scene.</source>
   <translation>只有 PNG 可以附带场景。</translation>
  </message>
  <message>
   <source>A GIF cannot have a transparent ground.</source>
   <translation>GIF 不能使用透明背景。</translation>
  </message>
  <message>
   <source>A GIF shows the canvas or the space view only.</source>
   <translation>GIF 只能显示画布或三维视图。</translation>
  </message>
  <message>
   <source>Only a GIF can show training or a sweep.</source>
   <translation>只有 GIF 能显示训练过程或参数扫描。</translation>
  </message>
  <message>
   <source>The type size must be from {low} to {high} pt.</source>
   <translation>字号须在 {low} 至 {high} 磅之间。</translation>
  </message>
  <message>
   <source>The size of points and lines must be from {low} to {high}.</source>
   <translation>点和线的大小须在 {low} 至 {high} 之间。</translation>
  </message>
  <message>
   <source>This shape leaves the plot no room. Make it less narrow, or the text smaller.</source>
   <translation>此尺寸容纳不下图形，请调整宽高比或缩小文字。</translation>
  </message>
  <message>
   <source>This size has no room for 6 pt type. Make it larger, or set the type size.</source>
   <translation>此尺寸容不下 6 磅的文字。请加大尺寸，或指定字号。</translation>
  </message>
  <message>
   <source>The resolution must be from {low} to {high} dpi, where 96 is 1×.</source>
   <translation>分辨率必须在 {low} 到 {high} dpi 之间，96 即 1×。</translation>
  </message>
  <message>
   <source>The text size must be from {low} to {high}.</source>
   <translation>文字大小必须在 {low} 到 {high} 之间。</translation>
  </message>
  <message>
   <source>The width and the height must be from {low} to {high}.</source>
   <translation>宽度和高度必须在 {low} 到 {high} 之间。</translation>
  </message>
  <message>
   <source>{width} × {height} is over the limit of {limit} million pixels. Lower the size or the resolution.</source>
   <translation>{width} × {height} 超过了 {limit} 百万像素的上限。请减小尺寸或分辨率。</translation>
  </message>
  <message>
   <source>A picture needs at least 16 pixels each way.</source>
   <translation>图片的宽和高都至少要有 16 像素。</translation>
  </message>
  <message>
   <source>The legend and the notes leave the plot no room. Make the figure higher.</source>
   <translation>图例和说明占满了版面。请增加图的高度。</translation>
  </message>
  <message>
   <source>This size leaves the plot no room. Make the figure larger, or the type smaller.</source>
   <translation>此尺寸容不下图形。请加大尺寸，或缩小字号。</translation>
  </message>
  <message>
   <source>The title is too long for a figure of this size.</source>
   <translation>标题太长，这个尺寸的图放不下。</translation>
  </message>
  <message>
   <source>Training</source>
   <translation>训练</translation>
  </message>
  <message>
   <source>Sweep of {name}</source>
   <translation>扫描 {name}</translation>
  </message>
  <message>
   <source>The space view: a lift and a turn</source>
   <translation>三维视图：升维并旋转一周</translation>
  </message>
  <message>
   <source>The solver’s answers are hidden during a challenge.</source>
   <translation>挑战期间不显示求解器的解。</translation>
  </message>
  <message>
   <source>No class weights</source>
   <translation>不加类别权重</translation>
  </message>
  <message>
   <source>Balanced weights</source>
   <translation>平衡权重</translation>
  </message>
  <message>
   <source>Unscaled</source>
   <translation>未缩放</translation>
  </message>
  <message>
   <source>Standardised</source>
   <translation>已标准化</translation>
  </message>
  <message>
   <source>The points</source>
   <translation>样本点</translation>
  </message>
  <message>
   <source>Panels cannot vary “{name}”. Choose from: {choices}.</source>
   <translation>子图不能按“{name}”变化。可选：{choices}。</translation>
  </message>
  <message>
   <source>Give {name} a value for each panel, with commas between them.</source>
   <translation>请为每个子图给出 {name} 的取值，用逗号分隔。</translation>
  </message>
  <message>
   <source>Panels vary one thing, or two different things. Files and examples count as one.</source>
   <translation>子图只能按一项或不同的两项变化。文件和示例算作同一项。</translation>
  </message>
  <message>
   <source>A figure has at most {limit} panels, and this has {n}.</source>
   <translation>一幅图最多有 {limit} 个子图，这里有 {n} 个。</translation>
  </message>
  <message>
   <source>A GIF or a picture of the window cannot have panels.</source>
   <translation>GIF 和窗口截图不能分成子图。</translation>
  </message>
  <message>
   <source>A picture carries one scene, so a figure of panels cannot carry its own.</source>
   <translation>一张图片只能附带一个场景，因此含子图的图不能附带场景。</translation>
  </message>
  <message>
   <source>Give {n} title, or none.</source>
   <translation>请给出 {n} 个标题，或者不给。</translation>
  </message>
  <message>
   <source>Give {n} titles, one for each panel, or none.</source>
   <translation>请给出 {n} 个标题，每个子图一个，或者都不给。</translation>
  </message>
  <message>
   <source>The columns number from 1 to the number of panels. A grid of two things sets its own.</source>
   <translation>列数应在 1 到子图个数之间。按两项变化时，列数由取值决定。</translation>
  </message>
  <message>
   <source>{name} changes nothing with this model and these points.</source>
   <translation>对当前模型和样本点，{name} 不起作用。</translation>
  </message>
  <message>
   <source>The panels are too narrow to read. Widen the figure, or use fewer columns or smaller type.</source>
   <translation>子图太窄，无法看清。请加宽图形、减少列数或缩小字号。</translation>
  </message>
  <message>
   <source>The panels are too low to read. Make the figure higher, or use fewer panels or smaller type.</source>
   <translation>子图太矮，无法看清。请加高图形、减少子图或缩小字号。</translation>
  </message>
  <message>
   <source>A curved boundary has no angle.</source>
   <translation>决策边界是曲线，没有方向角。</translation>
  </message>
  <message>
   <source>Every direction</source>
   <translation>所有方向</translation>
  </message>
  <message>
   <source>Peak: Gap {gap} at {angle}°</source>
   <translation>峰值：间隔带宽度 {gap}（{angle}°）</translation>
  </message>
  <message>
   <source>margin when centred</source>
   <translation>居中后的几何间隔</translation>
  </message>
  <message>
   <source>separates</source>
   <translation>可分</translation>
  </message>
  <message>
   <source>{name}: {angle}°, margin {margin}, Gap {gap}</source>
   <translation>{name}：{angle}°，几何间隔 {margin}，间隔带宽度 {gap}</translation>
  </message>
  <message>
   <source>Angle of w, in degrees</source>
   <translation>w 的方向角（度）</translation>
  </message>
  <message>
   <source>Precision</source>
   <translation>查准率</translation>
  </message>
  <message>
   <source>Recall</source>
   <translation>查全率</translation>
  </message>
  <message>
   <source>True class</source>
   <translation>真实类别</translation>
  </message>
  <message>
   <source>Test accuracy</source>
   <translation>测试准确率</translation>
  </message>
  <message>
   <source>Training accuracy</source>
   <translation>训练准确率</translation>
  </message>
  <message>
   <source>{name}: {value}</source>
   <translation>{name}：{value}</translation>
  </message>
  <message>
   <source>Predicted class</source>
   <translation>预测类别</translation>
  </message>
  <message>
   <source>Over w₁ and w₂</source>
   <translation>w₁–w₂ 平面</translation>
  </message>
  <message>
   <source>Over w₁ and b</source>
   <translation>w₁–b 平面</translation>
  </message>
  <message>
   <source>Over w₂ and b</source>
   <translation>w₂–b 平面</translation>
  </message>
  <message>
   <source>The landscape needs a point of each class.</source>
   <translation>两类都有样本点才能画出损失曲面。</translation>
  </message>
  <message>
   <source>path</source>
   <translation>训练路径</translation>
  </message>
  <message>
   <source>the cut</source>
   <translation>截面位置</translation>
  </message>
  <message>
   <source>above a chord</source>
   <translation>高于弦的部分</translation>
  </message>
  <message>
   <source>f at the mean</source>
   <translation>均值处的 f</translation>
  </message>
  <message>
   <source>equal loss + penalty</source>
   <translation>损失加正则化项的等值线</translation>
  </message>
  <message>
   <source>equal loss</source>
   <translation>损失等值线</translation>
  </message>
  <message>
   <source>low loss, holding {name} = {value}</source>
   <translation>低损失区（{name} = {value}）</translation>
  </message>
  <message>
   <source>a sample of {n} points</source>
   <translation>抽样 {n} 个点</translation>
  </message>
  <message>
   <source>The cut: convex</source>
   <translation>截面：凸</translation>
  </message>
  <message>
   <source>The cut: not convex</source>
   <translation>截面：非凸</translation>
  </message>
  <message>
   <source>The cut: nearly convex</source>
   <translation>截面：近似凸</translation>
  </message>
  <message>
   <source>Sigmoid</source>
   <translation>Sigmoid 函数</translation>
  </message>
  <message>
   <source>Sigmoid p = σ(f)</source>
   <translation>Sigmoid p = σ(f)</translation>
  </message>
  <message>
   <source>Logit</source>
   <translation>对数几率</translation>
  </message>
  <message>
   <source>Logit f = log(p/(1 − p))</source>
   <translation>对数几率 f = log(p/(1 − p))</translation>
  </message>
  <message>
   <source>Step function</source>
   <translation>单位阶跃函数</translation>
  </message>
  <message>
   <source>Hinge</source>
   <translation>合页损失</translation>
  </message>
  <message>
   <source>Log</source>
   <translation>对数损失</translation>
  </message>
  <message>
   <source>Perceptron</source>
   <translation>感知机</translation>
  </message>
  <message>
   <source>Loss</source>
   <translation>损失</translation>
  </message>
  <message>
   <source>probe</source>
   <translation>探针</translation>
  </message>
  <message>
   <source>{n} point is off the axis, at the arrow</source>
   <translation>{n} 个点超出坐标轴，画在箭头处</translation>
  </message>
  <message>
   <source>{n} points are off the axis, at the arrows</source>
   <translation>{n} 个点超出坐标轴，画在箭头处</translation>
  </message>
  <message>
   <source>Click a point to see its numbers.</source>
   <translation>单击样本点可查看其数值。</translation>
  </message>
  <message>
   <source>Score to output</source>
   <translation>从得分到输出</translation>
  </message>
  <message>
   <source>Space (3D)</source>
   <translation>三维视图</translation>
  </message>
  <message>
   <source>Drag to turn, and scroll to zoom.</source>
   <translation>拖动可旋转，滚动可缩放。</translation>
  </message>
  <message>
   <source>Loss of each point</source>
   <translation>各点的损失</translation>
  </message>
  <message>
   <source>Margin by angle</source>
   <translation>几何间隔与角度</translation>
  </message>
  <message>
   <source>Drag the marker to turn your line.</source>
   <translation>拖动图中的标记点可旋转直线。</translation>
  </message>
  <message>
   <source>Loss landscape</source>
   <translation>损失曲面</translation>
  </message>
  <message>
   <source>Drag the marker to move your line.</source>
   <translation>拖动图中的标记点可移动直线。</translation>
  </message>
  <message>
   <source>Softmax</source>
   <translation>Softmax</translation>
  </message>
  <message>
   <source>Drag the middle handle to move both vectors.</source>
   <translation>拖动中间的手柄，同时移动两个向量。</translation>
  </message>
  <message>
   <source>Training curves</source>
   <translation>训练曲线</translation>
  </message>
  <message>
   <source>Choose the method on the Training page.</source>
   <translation>请在“训练”页选择方法。</translation>
  </message>
  <message>
   <source>Confusion matrix</source>
   <translation>混淆矩阵</translation>
  </message>
  <message>
   <source>ROC curve</source>
   <translation>ROC 曲线</translation>
  </message>
  <message>
   <source>Precision and recall</source>
   <translation>P-R 曲线</translation>
  </message>
  <message>
   <source>Sweep</source>
   <translation>参数扫描</translation>
  </message>
  <message>
   <source>Cross-validation</source>
   <translation>交叉验证</translation>
  </message>
  <message>
   <source>False positive rate</source>
   <translation>假正例率</translation>
  </message>
  <message>
   <source>True positive rate</source>
   <translation>真正例率</translation>
  </message>
  <message>
   <source>This needs training points of at least two classes.</source>
   <translation>训练集中至少要有两个类别的样本点。</translation>
  </message>
  <message>
   <source>Training set</source>
   <translation>训练集</translation>
  </message>
  <message>
   <source>Test set</source>
   <translation>测试集</translation>
  </message>
  <message>
   <source>{name} (test)</source>
   <translation>{name}（测试集）</translation>
  </message>
  <message>
   <source>{name}: each class against the rest</source>
   <translation>{name}：每个类别对其余类别</translation>
  </message>
  <message>
   <source>Threshold t = {value}</source>
   <translation>阈值 t = {value}</translation>
  </message>
  <message>
   <source>{positive} against {negative}</source>
   <translation>{positive} 对 {negative}</translation>
  </message>
  <message>
   <source>With w = 0 the two classes have the same vector.</source>
   <translation>w = 0 时，两类的参数向量相同。</translation>
  </message>
  <message>
   <source>probability</source>
   <translation>概率</translation>
  </message>
  <message>
   <source>{point}. Select a point to see its numbers.</source>
   <translation>{point}。选中一个点可查看它的数值。</translation>
  </message>
  <message>
   <source>its own bump, of height {peak}</source>
   <translation>该点贡献的一项，峰值 {peak}</translation>
  </message>
  <message>
   <source>height drawn at {factor}× scale</source>
   <translation>高度按 {factor} 倍绘制</translation>
  </message>
  <message>
   <source>Regression has one input, so the canvas already shows its whole graph.</source>
   <translation>回归只有一个自变量，画布上已经是完整的函数图像。</translation>
  </message>
  <message>
   <source>{model} has no C or γ to vary.</source>
   <translation>{model}没有可调的 C 或 γ。</translation>
  </message>
  <message>
   <source>Sweeping…</source>
   <translation>正在扫描…</translation>
  </message>
  <message>
   <source>Cross-validating…</source>
   <translation>正在交叉验证…</translation>
  </message>
  <message>
   <source>Out of date</source>
   <translation>结果已过时</translation>
  </message>
  <message>
   <source>Training error</source>
   <translation>训练误差</translation>
  </message>
  <message>
   <source>Test error</source>
   <translation>测试误差</translation>
  </message>
  <message>
   <source>Width 2/‖w‖</source>
   <translation>间隔带宽度 2/‖w‖</translation>
  </message>
  <message>
   <source>Support vectors</source>
   <translation>支持向量</translation>
  </message>
  <message>
   <source>Each machine is trained by itself. Choose one to watch it learn.</source>
   <translation>各二分类器分别训练。选定一个，即可观察其训练过程。</translation>
  </message>
  <message>
   <source>Training shows one line at a time. Choose One against the rest, and then a machine.</source>
   <translation>训练过程每次只显示一条直线。请先选择“一对其余”，再选定一个二分类器。</translation>
  </message>
  <message>
   <source>The loss and ‖w‖ appear here once training starts.</source>
   <translation>开始训练后，这里会显示损失和 ‖w‖。</translation>
  </message>
  <message>
   <source>Step</source>
   <translation>迭代次数</translation>
  </message>
  <message>
   <source>{n}-fold cross-validation</source>
   <translation>{n} 折交叉验证</translation>
  </message>
  <message>
   <source>{name}: {done} of {total} done</source>
   <translation>{name}：已完成 {done}/{total}</translation>
  </message>
  <message>
   <source>Mean training error</source>
   <translation>平均训练误差</translation>
  </message>
  <message>
   <source>Validation error</source>
   <translation>验证误差</translation>
  </message>
  <message>
   <source>Error</source>
   <translation>错误率</translation>
  </message>
  <message>
   <source>Now: {model}</source>
   <translation>当前：{model}</translation>
  </message>
  <message>
   <source>{name} ({share})</source>
   <translation>{name}（{share}）</translation>
  </message>
  <message>
   <source>{name}, off the map</source>
   <translation>{name}，超出图示范围</translation>
  </message>
  <message>
   <source>Best: {model}</source>
   <translation>最优：{model}</translation>
  </message>
  <message>
   <source>Best so far: {model}</source>
   <translation>目前最优：{model}</translation>
  </message>
  <message>
   <source>Margin γ̃</source>
   <translation>几何间隔 γ̃</translation>
  </message>
  <message>
   <source>Functional γ̂</source>
   <translation>函数间隔 γ̂</translation>
  </message>
  <message>
   <source>Objective</source>
   <translation>目标函数</translation>
  </message>
  <message>
   <source>Accuracy</source>
   <translation>准确率</translation>
  </message>
  <message>
   <source>Margin errors</source>
   <translation>间隔错误</translation>
  </message>
  <message>
   <source>Prior p(+1)</source>
   <translation>先验 p(+1)</translation>
  </message>
  <message>
   <source>Machines</source>
   <translation>二分类器</translation>
  </message>
  <message>
   <source>{n} outside the tube</source>
   <translation>{n} 个在带外</translation>
  </message>
  <message>
   <source>Outliers</source>
   <translation>异常点</translation>
  </message>
  <message>
   <source>{n} outlier</source>
   <translation>{n} 个异常点</translation>
  </message>
  <message>
   <source>{n} outliers</source>
   <translation>{n} 个异常点</translation>
  </message>
  <message>
   <source>{n} error</source>
   <translation>{n} 个误分类点</translation>
  </message>
  <message>
   <source>{n} errors</source>
   <translation>{n} 个误分类点</translation>
  </message>
  <message>
   <source>{errors} (test: {n})</source>
   <translation>{errors}（测试：{n}）</translation>
  </message>
  <message>
   <source>{n} support vector, {errors}</source>
   <translation>{n} 个支持向量，{errors}</translation>
  </message>
  <message>
   <source>{n} support vectors, {errors}</source>
   <translation>{n} 个支持向量，{errors}</translation>
  </message>
  <message>
   <source>α is not unique, though the boundary is</source>
   <translation>决策边界唯一，但 α 不唯一</translation>
  </message>
  <message>
   <source>b is not unique: middle of {low} to {high}</source>
   <translation>b 不唯一：取 {low} 到 {high} 的中点</translation>
  </message>
  <message>
   <source>α and b are not unique: b from {low} to {high}</source>
   <translation>α 和 b 不唯一：b 可取 {low} 到 {high}</translation>
  </message>
  <message>
   <source>With C = ∞, every point needs γ̂ ≥ 1.</source>
   <translation>C = ∞ 时，每个点都须满足 γ̂ ≥ 1。</translation>
  </message>
  <message>
   <source>Objective {yours} (best {best})</source>
   <translation>目标函数 {yours}（最优 {best}）</translation>
  </message>
  <message>
   <source>It does not separate the classes yet</source>
   <translation>尚未将两类完全分开</translation>
  </message>
  <message>
   <source>{percent}% of the best margin</source>
   <translation>达到最大几何间隔的 {percent}%</translation>
  </message>
  <message>
   <source>Grid</source>
   <translation>网格</translation>
  </message>
  <message>
   <source>The two sides</source>
   <translation>两侧区域</translation>
  </message>
  <message>
   <source>Boundary</source>
   <translation>决策边界</translation>
  </message>
  <message>
   <source>Normal w</source>
   <translation>法向量 w</translation>
  </message>
  <message>
   <source>L1, L2 and the band</source>
   <translation>L1、L2 与间隔带</translation>
  </message>
  <message>
   <source>Distance to each class</source>
   <translation>到两类的距离</translation>
  </message>
  <message>
   <source>Slack</source>
   <translation>松弛变量</translation>
  </message>
  <message>
   <source>Misclassified points</source>
   <translation>误分类点</translation>
  </message>
  <message>
   <source>The region</source>
   <translation>区域</translation>
  </message>
  <message>
   <source>The ε tube</source>
   <translation>ε-间隔带</translation>
  </message>
  <message>
   <source>Probability map</source>
   <translation>概率图</translation>
  </message>
  <message>
   <source>Class ellipses</source>
   <translation>类别椭圆</translation>
  </message>
  <message>
   <source>Convex hulls</source>
   <translation>凸包</translation>
  </message>
  <message>
   <source>Your α</source>
   <translation>你的 α</translation>
  </message>
  <message>
   <source>Solver’s line behind yours</source>
   <translation>求解器的直线（对照）</translation>
  </message>
  <message>
   <source>Pinned results</source>
   <translation>已固定的结果</translation>
  </message>
  <message>
   <source>Legend</source>
   <translation>图例</translation>
  </message>
  <message>
   <source>w, x and their angle</source>
   <translation>w、x 及其夹角</translation>
  </message>
  <message>
   <source>The points’ numbers</source>
   <translation>样本点编号</translation>
  </message>
  <message>
   <source>‖w‖ and the levels of f</source>
   <translation>‖w‖ 与 f 的等值线</translation>
  </message>
  <message>
   <source>A sweep counts errors, and {model} ignores labels.</source>
   <translation>参数扫描统计的是误分类，而{model}不使用类别标记。</translation>
  </message>
  <message>
   <source>{model} has no {name} to sweep.</source>
   <translation>{model}没有可扫描的 {name}。</translation>
  </message>
  <message>
   <source>Start from</source>
   <translation>起点</translation>
  </message>
  <message>
   <source>The line that training begins with.</source>
   <translation>训练的初始直线。</translation>
  </message>
  <message>
   <source>From zero</source>
   <translation>从零出发</translation>
  </message>
  <message>
   <source>From your line</source>
   <translation>从你的直线出发</translation>
  </message>
  <message>
   <source>With this many points, a figure follows only the first steps.</source>
   <translation>样本点较多，图中只画出最初若干步。</translation>
  </message>
  <message>
   <source>Training would give the answer away, so it waits until the answer is revealed.</source>
   <translation>训练会泄露答案，揭晓后才能进行。</translation>
  </message>
  <message>
   <source>step {number}</source>
   <translation>第 {number} 步</translation>
  </message>
  <message>
   <source>No line separates these points, so there is no training to show. Use the soft margin.</source>
   <translation>数据集线性不可分，无法演示训练过程。请改用软间隔。</translation>
  </message>
  <message>
   <source>Step {number}</source>
   <translation>第 {number} 步</translation>
  </message>
  <message>
   <source>Step {number}: it will never settle</source>
   <translation>第 {number} 步：不会收敛</translation>
  </message>
  <message>
   <source>{file} could not be read: {cause}.</source>
   <translation>无法读取 {file}：{cause}。</translation>
  </message>
  <message>
   <source>{file} does not fit in memory.</source>
   <translation>内存不足，无法载入 {file}。</translation>
  </message>
  <message>
   <source>there is no such file or folder</source>
   <translation>文件或文件夹不存在</translation>
  </message>
  <message>
   <source>permission is denied</source>
   <translation>没有权限</translation>
  </message>
  <message>
   <source>another program has it open. Close it there and try again</source>
   <translation>文件已被其他程序打开。请先在该程序中关闭它，然后重试</translation>
  </message>
  <message>
   <source>it is a folder</source>
   <translation>这是一个文件夹</translation>
  </message>
  <message>
   <source>the disk is full</source>
   <translation>磁盘已满</translation>
  </message>
  <message>
   <source>the disk is read-only</source>
   <translation>磁盘是只读的</translation>
  </message>
  <message>
   <source>{file} could not be written: {cause}.</source>
   <translation>无法写入 {file}：{cause}。</translation>
  </message>
  <message>
   <source>There is no data in it.</source>
   <translation>其中没有数据。</translation>
  </message>
  <message>
   <source>The file is larger than {limit} MB.</source>
   <translation>文件超过了 {limit} MB。</translation>
  </message>
  <message>
   <source>Margin does not read {kind} files. Save the data as CSV, in {program} with: {command}</source>
   <translation>Margin 不能读取 {kind} 文件。请先把数据另存为 CSV，在 {program} 中可运行：{command}</translation>
  </message>
  <message>
   <source>This is a compressed archive. Unpack it, and open the file inside.</source>
   <translation>这是压缩包。请先解压，再打开其中的文件。</translation>
  </message>
  <message>
   <source>{flag} has no effect on this kind of file.</source>
   <translation>{flag} 对这类文件不起作用。</translation>
  </message>
  <message>
   <source>This is not a Margin scene.</source>
   <translation>这不是 Margin 场景。</translation>
  </message>
  <message>
   <source>This scene was saved by a newer Margin, in format version {found}. This one reads up to version {known}.</source>
   <translation>此场景由更新版本的 Margin 保存，格式版本为 {found}。当前程序最高支持版本 {known}。</translation>
  </message>
  <message>
   <source>The file holds far more settings than a scene has.</source>
   <translation>文件中的设置项过多，不是正常的场景文件。</translation>
  </message>
  <message>
   <source>Point {n} must be three numbers: x₁, x₂ and the label.</source>
   <translation>第 {n} 个点必须是三个数：x₁、x₂ 和标签。</translation>
  </message>
  <message>
   <source>The file is empty.</source>
   <translation>文件是空的。</translation>
  </message>
  <message>
   <source>The file is nested too deeply.</source>
   <translation>文件的嵌套层级过深。</translation>
  </message>
  <message>
   <source>The file is damaged on line {line}: {cause}.</source>
   <translation>文件第 {line} 行已损坏：{cause}。</translation>
  </message>
  <message>
   <source>The file is damaged: {cause}.</source>
   <translation>文件已损坏：{cause}。</translation>
  </message>
  <message>
   <source>The picture is damaged.</source>
   <translation>图片已损坏。</translation>
  </message>
  <message>
   <source>This picture carries no scene. Only a PNG exported with its scene can be opened.</source>
   <translation>这张图片没有附带场景。只有导出时附带了场景的 PNG 才能打开。</translation>
  </message>
  <message>
   <source>A scene holds at most {limit} pinned results.</source>
   <translation>一个场景最多容纳 {limit} 个固定的结果。</translation>
  </message>
  <message>
   <source>names.classes must name each class, and is for more than two.</source>
   <translation>names.classes 只用于两个以上的类别，且须列出每个类别的名称。</translation>
  </message>
  <message>
   <source>alpha must hold a number from 0 to 1e50 for each point, of at most {limit}.</source>
   <translation>alpha 须为每个样本点给出一个 0 到 1e50 之间的数，且样本点不超过 {limit} 个。</translation>
  </message>
  <message>
   <source>held_out must list positions of points, counted from 0.</source>
   <translation>held_out 必须列出样本点的位置，从 0 开始计数。</translation>
  </message>
  <message>
   <source>The view's bounds and probe must be numbers between −1e100 and 1e100.</source>
   <translation>视图的范围和探针坐标必须是 −1e100 到 1e100 之间的数。</translation>
  </message>
  <message>
   <source>The view's bounds must have left below right, and bottom below top.</source>
   <translation>视图的范围必须满足左小于右、下小于上。</translation>
  </message>
  <message>
   <source>view.machine must be two different classes' numbers, or one and null, among more than two.</source>
   <translation>view.machine 只用于两个以上的类别，须是两个不同的类别编号，或一个编号加 null。</translation>
  </message>
  <message>
   <source>Several columns are called “{name}”.</source>
   <translation>有多列都叫“{name}”。</translation>
  </message>
  <message>
   <source>There is no column “{name}”.</source>
   <translation>没有“{name}”这一列。</translation>
  </message>
  <message>
   <source>numbers</source>
   <translation>数值</translation>
  </message>
  <message>
   <source>text</source>
   <translation>文本</translation>
  </message>
  <message>
   <source>empty</source>
   <translation>空</translation>
  </message>
  <message>
   <source>Choose with --x, --y and --label, by name or position. The columns are: {columns}.</source>
   <translation>请用 --x、--y 和 --label 按名称或位置指定。现有的列：{columns}。</translation>
  </message>
  <message>
   <source>it has no @data line</source>
   <translation>缺少 @data 行</translation>
  </message>
  <message>
   <source>Margin does not read sparse ARFF. In Weka’s Explorer, press Save and choose CSV.</source>
   <translation>Margin 不能读取稀疏格式的 ARFF。请在 Weka 的 Explorer 中点击 Save，另存为 CSV。</translation>
  </message>
  <message>
   <source>The MATLAB file is damaged, or does not fit in memory.</source>
   <translation>这个 MATLAB 文件已损坏，或内存容纳不下。</translation>
  </message>
  <message>
   <source>It holds pickled Python objects, which could run code, so Margin does not load them. Save arrays of numbers or text, as astype(float) and astype(str) give.</source>
   <translation>文件含有用 pickle 保存的 Python 对象，载入时可能执行代码，因此不予读取。请用 astype(float) 或 astype(str) 转成数值或文本数组后再保存。</translation>
  </message>
  <message>
   <source>It holds no matrix or vector of numbers. Save the points as X, and their labels as y.</source>
   <translation>文件中没有数值矩阵或向量。请把样本点存为 X，标签存为 y。</translation>
  </message>
  <message>
   <source>Each column of the matrix is read as a point.</source>
   <translation>已把矩阵的每一列读作一个点。</translation>
  </message>
  <message>
   <source>Read the arrays “{name}”. Those of other lengths are left out: {others}.</source>
   <translation>已读取数组“{name}”。长度不同的数组未读取：{others}。</translation>
  </message>
  <message>
   <source>Choose one with --sheet: {sheets}.</source>
   <translation>请用 --sheet 选择一张：{sheets}。</translation>
  </message>
  <message>
   <source>There is no sheet “{name}”.</source>
   <translation>没有“{name}”这张工作表。</translation>
  </message>
  <message>
   <source>This is no table, or its text is in an unusual encoding.</source>
   <translation>这不是表格，或者文本使用了不常见的编码。</translation>
  </message>
  <message>
   <source>The text cannot be read in the encoding “{encoding}”.</source>
   <translation>无法按“{encoding}”编码读取文本。</translation>
  </message>
  <message>
   <source>Name its encoding with --encoding, such as utf-8, gbk, big5 or cp1252.</source>
   <translation>请用 --encoding 指定编码，如 utf-8、gbk、big5 或 cp1252。</translation>
  </message>
  <message>
   <source>This is no table: it holds binary data.</source>
   <translation>这不是表格：其中含有二进制数据。</translation>
  </message>
  <message>
   <source>The file has more than {limit} lines.</source>
   <translation>文件超过了 {limit} 行。</translation>
  </message>
  <message>
   <source>This is no table: it has a line of over {limit} characters.</source>
   <translation>这不是表格：有一行超过了 {limit} 个字符。</translation>
  </message>
  <message>
   <source>The decimal mark must be a point or a comma.</source>
   <translation>小数点符号必须是句点或逗号。</translation>
  </message>
  <message>
   <source>Line {line} has {found} cells where the table has {width} columns, so its values cannot be placed.</source>
   <translation>第 {line} 行有 {found} 个单元格，而表格有 {width} 列，无法对应。</translation>
  </message>
  <message>
   <source>Put quotation marks around cells that hold the separator, or name it with --separator.</source>
   <translation>请给含有分隔符的单元格加上引号，或用 --separator 指定分隔符。</translation>
  </message>
  <message>
   <source>Skipped {n} line above the table: line {lines}.</source>
   <translation>跳过了表格上方的 {n} 行：第 {lines} 行。</translation>
  </message>
  <message>
   <source>Skipped {n} lines above the table: lines {lines}.</source>
   <translation>跳过了表格上方的 {n} 行：第 {lines} 行。</translation>
  </message>
  <message>
   <source>Left out {n} row that is marked as a comment: line {lines}.</source>
   <translation>略去了 {n} 行注释：第 {lines} 行。</translation>
  </message>
  <message>
   <source>Left out {n} rows that are marked as comments: lines {lines}.</source>
   <translation>略去了 {n} 行注释：第 {lines} 行。</translation>
  </message>
  <message>
   <source>Left out {n} row that sums up the others: line {lines}.</source>
   <translation>略去了 {n} 行汇总：第 {lines} 行。</translation>
  </message>
  <message>
   <source>Left out {n} rows that sum up the others: lines {lines}.</source>
   <translation>略去了 {n} 行汇总：第 {lines} 行。</translation>
  </message>
  <message>
   <source>Read {n} row as a point, though it starts like a comment or a total: line {lines}.</source>
   <translation>有 {n} 行的开头像注释或汇总，但已读作数据点：第 {lines} 行。</translation>
  </message>
  <message>
   <source>Read {n} rows as points, though they start like comments or totals: lines {lines}.</source>
   <translation>有 {n} 行的开头像注释或汇总，但已读作数据点：第 {lines} 行。</translation>
  </message>
  <message>
   <source>No row holds two numbers. A point needs two coordinates, without units, and a label.</source>
   <translation>没有一行含有两个数。每个点需要两个不带单位的坐标和一个标签。</translation>
  </message>
  <message>
   <source>It has {labels} labels, but there are {rows} rows of coordinates. Each row needs one label.</source>
   <translation>标签有 {labels} 个，坐标却有 {rows} 行。每行须对应一个标签。</translation>
  </message>
  <message>
   <source>A file of labels has one column, or two if the first repeats the first column of the coordinates.</source>
   <translation>标签文件应只有一列；若有两列，第一列须与坐标文件的第一列相同。</translation>
  </message>
  <message>
   <source>Line {line} has no label.</source>
   <translation>第 {line} 行没有标签。</translation>
  </message>
  <message>
   <source>Line {line}: “{text}” is no new index:value pair.</source>
   <translation>第 {line} 行：“{text}”不是“索引:值”的形式，或索引重复。</translation>
  </message>
  <message>
   <source>Line {line} starts a second table, with the columns {names}. Save it as a file of its own, or give both tables the same columns in the same order.</source>
   <translation>第 {line} 行起是另一张表格，各列为{names}。请把它另存为单独的文件，或让两张表格的列名和顺序一致。</translation>
  </message>
  <message>
   <source>The quotation mark on line {line} is not closed.</source>
   <translation>第 {line} 行的引号没有闭合。</translation>
  </message>
  <message>
   <source>Line {line} cannot be read: {cause}.</source>
   <translation>无法读取第 {line} 行：{cause}。</translation>
  </message>
  <message>
   <source>The separator must be one character, or tab, space, comma or semicolon.</source>
   <translation>分隔符必须是单个字符，或 tab、space、comma、semicolon 之一。</translation>
  </message>
  <message>
   <source>The workbook is locked by a password.</source>
   <translation>工作簿有密码保护。</translation>
  </message>
  <message>
   <source>The workbook is too large. Save the columns that you need as CSV.</source>
   <translation>工作簿太大。请把需要的列另存为 CSV。</translation>
  </message>
  <message>
   <source>This is no workbook, or it is damaged, or its cells lie too far apart to fit in memory.</source>
   <translation>这不是工作簿，或已损坏，或单元格相距太远而无法载入内存。</translation>
  </message>
  <message>
   <source>The workbook has formulas without stored values, as in cell {cell}. Open it in a spreadsheet program and save it again.</source>
   <translation>工作簿中有公式未保存计算结果，如单元格 {cell}。请用电子表格软件打开后重新保存。</translation>
  </message>
  <message>
   <source>The sheet “{name}” is empty.</source>
   <translation>工作表“{name}”是空的。</translation>
  </message>
  <message>
   <source>Read the sheet “{name}”. The workbook has: {sheets}.</source>
   <translation>已读取工作表“{name}”。工作簿中有：{sheets}。</translation>
  </message>
  <message>
   <source>The coordinates need two different columns, with numbers in the same rows.</source>
   <translation>坐标需要两个不同的列，且同一行的两列都是数字。</translation>
  </message>
  <message>
   <source>Left out {n} row that lacks a coordinate: line {lines}.</source>
   <translation>已略去 {n} 行缺少坐标的数据：第 {lines} 行。</translation>
  </message>
  <message>
   <source>Left out {n} rows that lack a coordinate: lines {lines}.</source>
   <translation>已略去 {n} 行缺少坐标的数据：第 {lines} 行。</translation>
  </message>
  <message>
   <source>Line {line} has a coordinate beyond ±1e15.</source>
   <translation>第 {line} 行的坐标超出了 ±1e15。</translation>
  </message>
  <message>
   <source>No row has two coordinates and a label.</source>
   <translation>没有一行同时含有两个坐标和一个标签。</translation>
  </message>
  <message>
   <source>Only one class is left, because a label that is empty, NA or the like counts as missing, as on line {line}. If those rows are a class, give them another label in the file.</source>
   <translation>只剩下一个类别，因为空白、NA 之类的标签被视为缺失，如第 {line} 行。如果这些行是一个类别，请在文件中给它们换一个标签。</translation>
  </message>
  <message>
   <source>“{one}” and “{other}” count as one class.</source>
   <translation>“{one}”和“{other}”算作同一类。</translation>
  </message>
  <message>
   <source>The weights need a column of their own.</source>
   <translation>权重须单独占一列。</translation>
  </message>
  <message>
   <source>The weight on line {line} is “{text}”. It must be 0, or positive from 1e-12 to 1e12.</source>
   <translation>第 {line} 行的权重是“{text}”。权重必须是 0，或 1e-12 到 1e12 之间的正数。</translation>
  </message>
  <message>
   <source>Three columns are needed: two coordinates and a label. If the labels are in a file of their own, drop both files on the window together.</source>
   <translation>需要三列：两个坐标和一个标签。若标签另存在一个文件中，请把两个文件一起拖入窗口。</translation>
  </message>
  <message>
   <source>Or name that file with --labels. The models one-class and svr need no labels.</source>
   <translation>也可以用 --labels 指定该文件。one-class 和 svr 模型不需要类别标记。</translation>
  </message>
  <message>
   <source>It is not clear which column holds the label.</source>
   <translation>无法确定哪一列是标签。</translation>
  </message>
  <message>
   <source>The two coordinates and the label must be three different columns.</source>
   <translation>两个坐标和标签必须是不同的三列。</translation>
  </message>
  <message>
   <source>It is not clear which two columns of numbers hold the coordinates.</source>
   <translation>无法确定哪两个数值列是坐标。</translation>
  </message>
  <message>
   <source>There are no numbers in {column}.</source>
   <translation>“{column}”中没有数字。</translation>
  </message>
  <message>
   <source>“{text}” on line {line} is ambiguous: its mark may start the decimals or group the thousands.</source>
   <translation>第 {line} 行的“{text}”有歧义：其中的符号可能是小数点，也可能是千位分隔符。</translation>
  </message>
  <message>
   <source>Name the decimal mark with --decimal point or --decimal comma.</source>
   <translation>请用 --decimal point 或 --decimal comma 指定小数点符号。</translation>
  </message>
  <message>
   <source>“{text}” on line {line} has no % sign, but other numbers in {column} have one. Write all of them with it, or all without.</source>
   <translation>第 {line} 行的“{text}”没有 % 号，而“{column}”中的其他数值有。请全部加上或全部去掉。</translation>
  </message>
  <message>
   <source>Choose some with --classes. Or choose class +1 with --positive, and class −1 with --negative or leave it to be all the rest. The values are: {values}. Or choose another column with --label.</source>
   <translation>请用 --classes 选出几个类别；或用 --positive 指定 +1 类，再用 --negative 指定 −1 类（不指定则为其余全部）。现有取值：{values}。也可用 --label 另选一列。</translation>
  </message>
  <message>
   <source>No point has “{value}” in {column}.</source>
   <translation>“{column}”中没有“{value}”这个值。</translation>
  </message>
  <message>
   <source>Choose at least two classes.</source>
   <translation>请至少选择两个类别。</translation>
  </message>
  <message>
   <source>The two classes must differ.</source>
   <translation>两个类别不能相同。</translation>
  </message>
  <message>
   <source>“{one}” and “{other}” in {column} differ only in letter case. They may be one class or two.</source>
   <translation>{column} 中的“{one}”和“{other}”只有大小写不同，可能是同一类，也可能是两类。</translation>
  </message>
  <message>
   <source>Say which with --case matters or --case ignored, or name both --positive and --negative.</source>
   <translation>请用 --case matters（区分）或 --case ignored（不区分）说明，或同时给出 --positive 和 --negative。</translation>
  </message>
  <message>
   <source>There are more than two classes in {column}.</source>
   <translation>“{column}”中的类别多于两个。</translation>
  </message>
  <message>
   <source>There are more than {limit} classes in {column}.</source>
   <translation>{column} 中的类别超过 {limit} 个。</translation>
  </message>
  <message>
   <source>Classes from {column}: {values}.</source>
   <translation>类别取自 {column}：{values}。</translation>
  </message>
  <message>
   <source>Classes from {column}: +1 is “{plus}”, −1 is all the rest.</source>
   <translation>类别取自“{column}”：+1 为“{plus}”，−1 为其余各类。</translation>
  </message>
  <message>
   <source>Classes from {column}: +1 is “{plus}”, −1 is “{minus}”.</source>
   <translation>类别取自“{column}”：+1 为“{plus}”，−1 为“{minus}”。</translation>
  </message>
  <message>
   <source>Classes from {column}: {sign} is “{value}”.</source>
   <translation>类别取自“{column}”：{sign} 为“{value}”。</translation>
  </message>
  <message>
   <source>Numbers such as “{text}” on line {line} are read as {value}.</source>
   <translation>像第 {line} 行的“{text}”这样的数，按 {value} 读取。</translation>
  </message>
  <message>
   <source>“{text}” on line {line} is not a number.</source>
   <translation>第 {line} 行的“{text}”不是数字。</translation>
  </message>
  <message>
   <source>Left out {n} row that lacks a coordinate or a label: line {lines}.</source>
   <translation>略去了缺少坐标或标签的 {n} 行：第 {lines} 行。</translation>
  </message>
  <message>
   <source>Left out {n} rows that lack a coordinate or a label: lines {lines}.</source>
   <translation>略去了缺少坐标或标签的 {n} 行：第 {lines} 行。</translation>
  </message>
  <message>
   <source>In an ods file, a merged cell counts only for its top row. Save it as xlsx to count it for each.</source>
   <translation>在 ods 文件中，合并单元格只对最上面一行有效。另存为 xlsx 后即对每一行都有效。</translation>
  </message>
  <message>
   <source>Left out {n} row of another class.</source>
   <translation>略去了属于其他类别的 {n} 行。</translation>
  </message>
  <message>
   <source>Left out {n} rows of other classes.</source>
   <translation>略去了属于其他类别的 {n} 行。</translation>
  </message>
  <message>
   <source>column {position}</source>
   <translation>第 {position} 列</translation>
  </message>
  <message>
   <source>The table is too large: Margin reads at most {columns} columns and {cells} cells.</source>
   <translation>表格太大：Margin 最多读取 {columns} 列、{cells} 个单元格。</translation>
  </message>
  <message>
   <source>Any point</source>
   <translation>增删改样本点</translation>
  </message>
  <message>
   <source>Positions</source>
   <translation>样本点位置</translation>
  </message>
  <message>
   <source>Labels</source>
   <translation>类别标记</translation>
  </message>
  <message>
   <source>Weights</source>
   <translation>样本权重</translation>
  </message>
  <message>
   <source>Class weights</source>
   <translation>类别权重</translation>
  </message>
  <message>
   <source>Probe’s score</source>
   <translation>探针的得分</translation>
  </message>
  <message>
   <source>Space view</source>
   <translation>三维视图</translation>
  </message>
  <message>
   <source>Equation</source>
   <translation>方程</translation>
  </message>
  <message>
   <source>Angle</source>
   <translation>角度</translation>
  </message>
  <message>
   <source>Offset</source>
   <translation>偏移</translation>
  </message>
  <message>
   <source>Scale</source>
   <translation>缩放</translation>
  </message>
  <message>
   <source>Flip sides</source>
   <translation>法向量反向</translation>
  </message>
  <message>
   <source>Centre</source>
   <translation>居中</translation>
  </message>
  <message>
   <source>Normalise</source>
   <translation>函数间隔归一</translation>
  </message>
  <message>
   <source>Learning rate</source>
   <translation>学习率</translation>
  </message>
  <message>
   <source>Keep the points as they were. Undo, or press ↺.</source>
   <translation>本任务不能改动样本点。请撤销，或按 ↺。</translation>
  </message>
  <message>
   <source>Keep the model as it was. Undo, or press ↺.</source>
   <translation>本任务不能这样改动模型。请撤销，或按 ↺。</translation>
  </message>
  <message>
   <source>That move is not allowed here. Undo, or press ↺.</source>
   <translation>本任务不能这样改动直线。请撤销，或按 ↺。</translation>
  </message>
  <message>
   <source>Model</source>
   <translation>模型</translation>
  </message>
  <message>
   <source>Strategy</source>
   <translation>多分类策略</translation>
  </message>
  <message>
   <source>Machine</source>
   <translation>二分类器</translation>
  </message>
  <message>
   <source>Threshold</source>
   <translation>阈值</translation>
  </message>
  <message>
   <source>This is not a Margin lesson.</source>
   <translation>这不是 Margin 课程。</translation>
  </message>
  <message>
   <source>This lesson was saved by a newer Margin, in format version {found}. This one reads up to version {known}.</source>
   <translation>此课程由更新版本的 Margin 保存，格式版本为 {found}。当前程序最高支持版本 {known}。</translation>
  </message>
  <message>
   <source>Untitled</source>
   <translation>未命名</translation>
  </message>
  <message>
   <source>A lesson file holds at most {limit} MB. Use fewer points or steps.</source>
   <translation>课程文件最大 {limit} MB。请减少样本点或步骤。</translation>
  </message>
  <message>
   <source>Step {number}: {cause}</source>
   <translation>第 {number} 步：{cause}</translation>
  </message>
  <message>
   <source>The caption of step {number} is longer than {limit} characters.</source>
   <translation>第 {number} 步的讲解超过了 {limit} 个字符。</translation>
  </message>
  <message>
   <source>It needs either a scene or an example.</source>
   <translation>需要一个场景或一个示例，二者取其一。</translation>
  </message>
  <message>
   <source>“{name}” is no lesson. Give a {suffix} file, or one of: {choices}.</source>
   <translation>“{name}”不是课程。请给出 {suffix} 文件，或以下之一：{choices}。</translation>
  </message>
  <message>
   <source>{lesson} has steps 1 to {last}, and no step {step}.</source>
   <translation>“{lesson}”只有第 1 到 {last} 步，没有第 {step} 步。</translation>
  </message>
  <message>
   <source>A code is a level from 1 to {last} and four signs, such as {code}.</source>
   <translation>挑战码由级别（1 到 {last}）和四个字符组成，如 {code}。</translation>
  </message>
  <message>
   <source>That code has a typing mistake. Check each sign.</source>
   <translation>挑战码输入有误，请逐个字符核对。</translation>
  </message>
  <message>
   <source>Held-out errors</source>
   <translation>测试集误分类数</translation>
  </message>
  <message>
   <source>Accuracy, %</source>
   <translation>准确率（%）</translation>
  </message>
  <message>
   <source>Precision, %</source>
   <translation>查准率（%）</translation>
  </message>
  <message>
   <source>Recall, %</source>
   <translation>查全率（%）</translation>
  </message>
  <message>
   <source>Missed +1 points</source>
   <translation>假反例数</translation>
  </message>
  <message>
   <source>False alarms</source>
   <translation>假正例数</translation>
  </message>
  <message>
   <source>Validation error, %</source>
   <translation>验证误差（%）</translation>
  </message>
  <message>
   <source>Least error, %</source>
   <translation>最小误差（%）</translation>
  </message>
  <message>
   <source>% of the best margin</source>
   <translation>占最大间隔的百分比</translation>
  </message>
  <message>
   <source>Points outside</source>
   <translation>落在外面的点</translation>
  </message>
  <message>
   <source>Total slack</source>
   <translation>松弛变量之和</translation>
  </message>
  <message>
   <source>Dual</source>
   <translation>对偶目标值</translation>
  </message>
  <message>
   <source>% of the best dual</source>
   <translation>占对偶最优值的百分比</translation>
  </message>
  <message>
   <source>α of the point</source>
   <translation>该点的 α</translation>
  </message>
  <message>
   <source>Likelihood</source>
   <translation>似然函数</translation>
  </message>
  <message>
   <source>Cross-entropy</source>
   <translation>交叉熵</translation>
  </message>
  <message>
   <source>Squared error</source>
   <translation>平方误差</translation>
  </message>
  <message>
   <source>Kernel</source>
   <translation>核函数</translation>
  </message>
  <message>
   <source>Training points</source>
   <translation>训练样本数</translation>
  </message>
  <message>
   <source>Score f of the point</source>
   <translation>该点的得分 f</translation>
  </message>
  <message>
   <source>Residual of the point</source>
   <translation>该点的残差</translation>
  </message>
  <message>
   <source>Probability p of the point</source>
   <translation>该点的概率 p</translation>
  </message>
  <message>
   <source>Distance of the point</source>
   <translation>该点到直线的距离</translation>
  </message>
  <message>
   <source>Label of the point</source>
   <translation>该点的类别标记</translation>
  </message>
  <message>
   <source>Step of training</source>
   <translation>迭代次数</translation>
  </message>
  <message>
   <source>Yes</source>
   <translation>是</translation>
  </message>
  <message>
   <source>No</source>
   <translation>否</translation>
  </message>
  <message>
   <source>“{name}” is no quantity that a goal can test.</source>
   <translation>“{name}”不能用作任务目标的检验量。</translation>
  </message>
  <message>
   <source>A goal needs either “is”, or one or both of “min” and “max”.</source>
   <translation>目标需要给出“is”，或者“min”和“max”中的至少一个。</translation>
  </message>
  <message>
   <source>shift must be a pair of numbers.</source>
   <translation>shift 必须是一对数。</translation>
  </message>
  <message>
   <source>swapped must be true or false.</source>
   <translation>swapped 必须是 true 或 false。</translation>
  </message>
  <message>
   <source>A step holds at most {limit} points.</source>
   <translation>每一步最多容纳 {limit} 个点。</translation>
  </message>
  <message>
   <source>The model has no such machine. Of a pair, the later class comes first.</source>
   <translation>当前模型没有这个二分类器。指定一对类别时，序号较大的写在前面。</translation>
  </message>
  <message>
   <source>move, flip and select must name points of the scene, counted from 0.</source>
   <translation>move、flip 和 select 必须指向场景中的点，从 0 开始计数。</translation>
  </message>
  <message>
   <source>Naive Bayes</source>
   <translation>朴素贝叶斯</translation>
  </message>
  <message>
   <source>The point's own weight. Times that of its class, it is s</source>
   <translation>样本权重，乘以类别权重即为 s</translation>
  </message>
  <message>
   <source>The label that is predicted</source>
   <translation>预测的标记</translation>
  </message>
  <message>
   <source>The score. The point is predicted +1 when f ≥ the threshold</source>
   <translation>决策函数值。f 不小于阈值时预测为 +1</translation>
  </message>
  <message>
   <source>The score. The point is predicted +1 when f ≥ 0</source>
   <translation>决策函数值（得分）。f ≥ 0 时预测为 +1</translation>
  </message>
  <message>
   <source>The functional margin, y f</source>
   <translation>函数间隔 y f</translation>
  </message>
  <message>
   <source>The geometric margin, γ̂ / ‖w‖</source>
   <translation>几何间隔 γ̂ / ‖w‖</translation>
  </message>
  <message>
   <source>The slack, max(0, 1 − γ̂)</source>
   <translation>松弛变量 max(0, 1 − γ̂)</translation>
  </message>
  <message>
   <source>The point's weight in w. Support vectors have α &gt; 0</source>
   <translation>拉格朗日乘子，即该点在 w 中的系数。支持向量的 α &gt; 0</translation>
  </message>
  <message>
   <source>The probability of +1, σ(f)</source>
   <translation>属于 +1 类的概率 σ(f)</translation>
  </message>
  <message>
   <source>The point's loss</source>
   <translation>该点的损失</translation>
  </message>
  <message>
   <source>The class</source>
   <translation>类别</translation>
  </message>
  <message>
   <source>The label, +1 or −1</source>
   <translation>类别标记，+1 或 −1</translation>
  </message>
  <message>
   <source>The first coordinate</source>
   <translation>第一个坐标</translation>
  </message>
  <message>
   <source>The second coordinate</source>
   <translation>第二个坐标</translation>
  </message>
  <message>
   <source>weight</source>
   <translation>权重</translation>
  </message>
  <message>
   <source>The x₂ that the curve predicts</source>
   <translation>曲线预测的 x₂</translation>
  </message>
  <message>
   <source>The residual, x₂ − g(x₁)</source>
   <translation>残差 x₂ − g(x₁)</translation>
  </message>
  <message>
   <source>The slack, max(0, |r| − ε)</source>
   <translation>松弛变量 max(0, |r| − ε)</translation>
  </message>
  <message>
   <source>The point's pull on the curve, up or down</source>
   <translation>该点在 g 中的系数，正值向上拉，负值向下拉</translation>
  </message>
  <message>
   <source>The score. An outlier has f &lt; 0</source>
   <translation>决策函数值。异常点的 f &lt; 0</translation>
  </message>
  <message>
   <source>The slack, max(0, −f)</source>
   <translation>松弛变量 max(0, −f)</translation>
  </message>
  <message>
   <source>The pairs that this class wins</source>
   <translation>该类别的得票数</translation>
  </message>
  <message>
   <source>This class's score</source>
   <translation>该类别的得分</translation>
  </message>
  <message>
   <source>This class's probability</source>
   <translation>该类别的概率</translation>
  </message>
  <message>
   <source>This needs two classes. Choose a pair, or one class against the rest.</source>
   <translation>此功能只用于二分类。请选择一对类别，或一类对其余。</translation>
  </message>
  <message>
   <source>A fit needs two classes that have a point with a weight above 0.</source>
   <translation>至少要有两个类别含有权重大于 0 的点，才能拟合。</translation>
  </message>
  <message>
   <source>The model {model} has no option {key}. Leave it out, or choose from: {choices}.</source>
   <translation>模型 {model} 没有 {key} 选项。请去掉该选项，或改用以下模型：{choices}。</translation>
  </message>
  <message>
   <source>Every weight is 0, so there is nothing to fit. Give some points a weight above 0.</source>
   <translation>所有权重都是 0，无法拟合。请给一些点设置大于 0 的权重。</translation>
  </message>
  <message>
   <source>A threshold parts two classes, and {model} ignores labels.</source>
   <translation>阈值用于区分两个类别，而{model}不使用类别标记。</translation>
  </message>
  <message>
   <source>{model} takes at most {limit} points, and there are {n}.</source>
   <translation>{model}最多处理 {limit} 个点，现在有 {n} 个。</translation>
  </message>
  <message>
   <source>The answer needs more digits than the computer has. Lower C, change γ, or standardise the data.</source>
   <translation>求解所需的精度超出了浮点数的精度。请减小 C、调整 γ，或将数据标准化。</translation>
  </message>
  <message>
   <source>Too many points lie on the margins for the memory allowed. Lower γ, or use fewer.</source>
   <translation>间隔边界上的点太多，超出了内存限额。请减小 γ，或减少样本点。</translation>
  </message>
  <message>
   <source>How the likeness of two points is measured.</source>
   <translation>度量两个样本点的相似度。</translation>
  </message>
  <message>
   <source>RBF</source>
   <translation>高斯核</translation>
  </message>
  <message>
   <source>Polynomial</source>
   <translation>多项式核</translation>
  </message>
  <message>
   <source>Linear</source>
   <translation>线性核</translation>
  </message>
  <message>
   <source>Bowl</source>
   <translation>抛物面</translation>
  </message>
  <message>
   <source>Saddle</source>
   <translation>马鞍面</translation>
  </message>
  <message>
   <source>The kernel's scale. A larger γ lets the boundary bend more tightly.</source>
   <translation>核函数的尺度参数。γ 越大，决策边界越曲折。</translation>
  </message>
  <message>
   <source>Degree</source>
   <translation>次数</translation>
  </message>
  <message>
   <source>The power d in (γ x·x′ + coef0)ᵈ.</source>
   <translation>(γ x·x′ + coef0)ᵈ 中的次数 d。</translation>
  </message>
  <message>
   <source>The constant in (γ x·x′ + coef0)ᵈ. Above 0, it brings in the lower powers too.</source>
   <translation>(γ x·x′ + coef0)ᵈ 中的常数。大于 0 时会引入低次项。</translation>
  </message>
  <message>
   <source>Kernel SVM</source>
   <translation>核支持向量机</translation>
  </message>
  <message>
   <source>hard margin</source>
   <translation>硬间隔</translation>
  </message>
  <message>
   <source>Each class must supply half of Σ α, so ν cannot exceed twice the smaller class's share.</source>
   <translation>两类各占 Σ α 的一半，所以 ν 不能超过少数类所占比例的两倍。</translation>
  </message>
  <message>
   <source>The classes overlap too much for so few margin errors, and the margin shrinks to nothing.</source>
   <translation>两类重叠较多，间隔错误不可能这么少，间隔带宽度会缩小到零。</translation>
  </message>
  <message>
   <source>At most this share of the points may break the margin, and at least this share are support vectors.</source>
   <translation>间隔错误（或异常点）比例的上界，也是支持向量比例的下界。</translation>
  </message>
  <message>
   <source>ν-SVM</source>
   <translation>ν-支持向量机</translation>
  </message>
  <message>
   <source>One-class SVM</source>
   <translation>单类支持向量机</translation>
  </message>
  <message>
   <source>Half the height of the tube, in the units of x₂. A point inside the tube costs nothing.</source>
   <translation>ε-间隔带高度的一半，单位与 x₂ 相同。带内的点不计损失。</translation>
  </message>
  <message>
   <source>Support-vector regression</source>
   <translation>支持向量回归</translation>
  </message>
  <message>
   <source>no slack</source>
   <translation>不允许松弛</translation>
  </message>
  <message>
   <source>Hard-margin SVM</source>
   <translation>硬间隔支持向量机</translation>
  </message>
  <message>
   <source>Logistic regression</source>
   <translation>逻辑回归</translation>
  </message>
  <message>
   <source>no penalty</source>
   <translation>无正则化</translation>
  </message>
  <message>
   <source>No line separates these points, so the perceptron would never stop.</source>
   <translation>数据集线性不可分，感知机不会收敛。</translation>
  </message>
  <message>
   <source>The perceptron ran out of updates: the margin is tiny beside the points' distance from the origin. Try standardising the data.</source>
   <translation>感知机已达到更新次数上限：几何间隔远小于样本点到原点的距离。可先将数据标准化。</translation>
  </message>
  <message>
   <source>From zero, these points may need up to (R/γ)² = ({radius}/{margin})² ≈ {bound} updates.</source>
   <translation>初值为零时，更新次数的上界为 (R/γ)² = ({radius}/{margin})² ≈ {bound}。</translation>
  </message>
  <message>
   <source>Soft-margin SVM</source>
   <translation>软间隔支持向量机</translation>
  </message>
  <message>
   <source>Linear SVMs</source>
   <translation>线性支持向量机</translation>
  </message>
  <message>
   <source>SVMs with kernels</source>
   <translation>非线性支持向量机</translation>
  </message>
  <message>
   <source>Without labels</source>
   <translation>无类别标记</translation>
  </message>
  <message>
   <source>Other classifiers</source>
   <translation>其他分类器</translation>
  </message>
  <message>
   <source>{name} must be a whole number from {low} to {high}.</source>
   <translation>{name} 必须是 {low} 到 {high} 之间的整数。</translation>
  </message>
  <message>
   <source>It may also be {word}.</source>
   <translation>也可以是 {word}。</translation>
  </message>
  <message>
   <source>The price of a badly placed point. A larger C follows the points more closely.</source>
   <translation>惩罚参数。C 越大，对误分类的惩罚越重，模型越贴合训练集。</translation>
  </message>
  <message>
   <source>You can set α by hand for the hard-margin and the soft-margin SVM.</source>
   <translation>只有硬间隔和软间隔支持向量机可以手动设置 α。</translation>
  </message>
  <message>
   <source>You can set α by hand for two classes only.</source>
   <translation>只有两个类别时才能手动设置 α。</translation>
  </message>
  <message>
   <source>You can set α by hand for at most {limit} points.</source>
   <translation>样本点不超过 {limit} 个时才能手动设置 α。</translation>
  </message>
  <message>
   <source>α needs a training point of each class.</source>
   <translation>两类都有训练样本时才能设置 α。</translation>
  </message>
  <message>
   <source>α must be a number from 0 to {limit}.</source>
   <translation>α 必须是 0 到 {limit} 之间的数。</translation>
  </message>
  <message>
   <source>One against one</source>
   <translation>一对一</translation>
  </message>
  <message>
   <source>One against the rest</source>
   <translation>一对其余</translation>
  </message>
  <message>
   <source>“{key}” is no option. Choose from: {choices}.</source>
   <translation>没有“{key}”这个选项。可选：{choices}。</translation>
  </message>
  <message>
   <source>This model has no use for weights: it counts every point alike. A soft margin with a finite C has.</source>
   <translation>此模型不使用权重，对每个点一视同仁。C 有限的软间隔才会用到权重。</translation>
  </message>
  <message>
   <source>Rounding kept the solver from proving this answer the best. Try standardising the data.</source>
   <translation>受舍入误差影响，无法验证此解的最优性。可先将数据标准化。</translation>
  </message>
  <message>
   <source>This model gives no probabilities. Naive Bayes does, and so does logistic regression, unless its machines vote.</source>
   <translation>此模型不输出概率。朴素贝叶斯和逻辑回归（一对一投票除外）可以输出概率。</translation>
  </message>
  <message>
   <source>A line separates the classes, so without a penalty ‖w‖ grows for ever. Pass a finite C, such as C=1.</source>
   <translation>样本线性可分，不加正则化时 ‖w‖ 会无限增大。请传入有限的 C，例如 C=1。</translation>
  </message>
  <message>
   <source>An infinite C allows no errors, and these points need some. Pass a finite C, such as C=1.</source>
   <translation>C 为无穷大时不允许任何误差，这些样本无法满足。请传入有限的 C，例如 C=1。</translation>
  </message>
  <message>
   <source>No line separates the classes. Pass model="soft" to allow errors, or model="kernel" for a curved boundary.</source>
   <translation>样本线性不可分。传入 model="soft" 可允许误分类，传入 model="kernel" 可得到非线性边界。</translation>
  </message>
  <message>
   <source>This fit has no decision function: its status is {status}.</source>
   <translation>此拟合结果没有决策函数：其状态为 {status}。</translation>
  </message>
  <message>
   <source>Only the model svr has a curve. The model {model} has none.</source>
   <translation>只有 svr 模型有回归曲线，{model} 模型没有。</translation>
  </message>
  <message>
   <source>The gradient has vanished: the loss is at a minimum.</source>
   <translation>梯度已为零：损失达到了极小值。</translation>
  </message>
  <message>
   <source>A line separates the classes, so ‖w‖ would grow for ever. Add a penalty.</source>
   <translation>两类线性可分，‖w‖ 会无限增大。请加上正则化项。</translation>
  </message>
  <message>
   <source>The steps overshoot and do not settle. Lower the rate.</source>
   <translation>步长过大，迭代振荡而不收敛。请减小学习率。</translation>
  </message>
  <message>
   <source>The gradient has vanished. Squared error is not convex: another start may end lower.</source>
   <translation>梯度已为零。平方误差非凸，换一个初值可能得到更小的损失。</translation>
  </message>
  <message>
   <source>The sigmoid is flat at the misclassified points, so squared error has stalled.</source>
   <translation>Sigmoid 在误分类点处已饱和，平方误差停滞不前。</translation>
  </message>
  <message>
   <source>Out of steps, with the loss within 0.1% of a minimum. Each point pulls its own way, so the line still jitters.</source>
   <translation>已达到迭代次数上限，损失与极小值相差不到 0.1%。各样本点的梯度方向不同，所以直线仍有波动。</translation>
  </message>
  <message>
   <source>Out of steps before the loss reached a minimum. Standardise the points, or try another rate.</source>
   <translation>已达到迭代次数上限，损失尚未降到极小值。请将数据标准化，或调整学习率。</translation>
  </message>
  <message>
   <source>Out of steps. The loss is a long, narrow valley, and a rate that is safe across it crawls along it. Standardise the points, or use Newton's method.</source>
   <translation>已达到迭代次数上限。损失曲面呈狭长的山谷状，学习率须很小才不振荡，因而沿谷底下降极慢。请将数据标准化，或改用牛顿法。</translation>
  </message>
  <message>
   <source>Every point is on its own side, so nothing is left to update.</source>
   <translation>已没有误分类点，训练结束。</translation>
  </message>
  <message>
   <source>Speed</source>
   <translation>速度</translation>
  </message>
  <message>
   <source>Steps a second.</source>
   <translation>每秒迭代的步数。</translation>
  </message>
  <message>
   <source>Rate η</source>
   <translation>学习率 η</translation>
  </message>
  <message>
   <source>The length of each step. Too small a rate crawls, and too large a rate overshoots.</source>
   <translation>每次迭代的步长。过小则收敛缓慢，过大则发生振荡。</translation>
  </message>
  <message>
   <source>What training makes smaller.</source>
   <translation>训练时要最小化的函数。</translation>
  </message>
  <message>
   <source>Seed</source>
   <translation>随机种子</translation>
  </message>
  <message>
   <source>Decides the order in which the points are taken.</source>
   <translation>决定选取样本点的顺序。</translation>
  </message>
  <message>
   <source>Batch gradient descent</source>
   <translation>批量梯度下降</translation>
  </message>
  <message>
   <source>Single-point updates</source>
   <translation>随机梯度下降</translation>
  </message>
  <message>
   <source>Newton's method</source>
   <translation>牛顿法</translation>
  </message>
  <message>
   <source>SMO</source>
   <translation>SMO</translation>
  </message>
  <message>
   <source>The objective is {reached}, where the best is {best}.</source>
   <translation>目标函数值为 {reached}，而最优值为 {best}。</translation>
  </message>
  <message>
   <source>The loss is {reached}, where Newton's method would go on to {best}.</source>
   <translation>损失为 {reached}，用牛顿法还能降到 {best}。</translation>
  </message>
  <message>
   <source>{model} has no training steps to show.</source>
   <translation>{model}没有可展示的训练步骤。</translation>
  </message>
  <message>
   <source>Training needs a point of each class.</source>
   <translation>两类都有样本点才能训练。</translation>
  </message>
  <message>
   <source>No pair breaks the optimality conditions: this is the best line.</source>
   <translation>所有样本点都满足 KKT 条件，已得到最优解。</translation>
  </message>
  <message>
   <source>No line separates these points, so α would grow for ever.</source>
   <translation>数据集线性不可分，α 会无限增大。</translation>
  </message>
  <message>
   <source>Stopped at the limit on steps, before reaching the best line.</source>
   <translation>已达到迭代次数上限，尚未得到最优解。</translation>
  </message>
  <message>
   <source>Cross-entropy + penalty</source>
   <translation>交叉熵 + 正则化项</translation>
  </message>
  <message>
   <source>Squared error + penalty</source>
   <translation>平方误差 + 正则化项</translation>
  </message>
  <message>
   <source>{folds} folds need {folds} training points of each class, and “{name}” has {n}. Use fewer folds, or add points.</source>
   <translation>{folds} 折交叉验证要求每类至少有 {folds} 个训练点，而“{name}”只有 {n} 个。请减少折数或添加点。</translation>
  </message>
  <message>
   <source>folds must be a count, or a whole number for each point that names one of several folds.</source>
   <translation>folds 必须是折数，或用整数给出每个点所在的折（至少两折）。</translation>
  </message>
  <message>
   <source>The number of folds must be a whole number from 2 to {limit}.</source>
   <translation>折数必须是 2 到 {limit} 的整数。</translation>
  </message>
  <message>
   <source>Cross-validation counts wrong labels, and {model} ignores labels.</source>
   <translation>交叉验证统计的是误分类，而{model}不使用类别标记。</translation>
  </message>
  <message>
   <source>A search takes from 1 to {limit} combinations of values.</source>
   <translation>一次搜索可包含 1 到 {limit} 种取值组合。</translation>
  </message>
  <message>
   <source>A picture cannot carry its scene during a challenge.</source>
   <translation>挑战期间，图片不能附带场景。</translation>
  </message>
  <message>
   <source>Try it: {task}</source>
   <translation>试一试：{task}</translation>
  </message>
  <message>
   <source>Hints and answers</source>
   <translation>提示与答案</translation>
  </message>
  <message>
   <source>a part of it is missing or out of place.</source>
   <translation>内容不完整或位置有误。</translation>
  </message>
  <message>
   <source>{command} is not a known command.</source>
   <translation>{command} 是未知的命令。</translation>
  </message>
  <message>
   <source>it is too large.</source>
   <translation>公式太大。</translation>
  </message>
  <message>
   <source>too much of it is deeply nested. Split it into simpler formulas.</source>
   <translation>深层嵌套的内容过多，请拆成几个较简单的公式。</translation>
  </message>
  <message>
   <source>it nests more than {limit} levels deep.</source>
   <translation>嵌套超过 {limit} 层。</translation>
  </message>
  <message>
   <source>it is longer than {limit} characters.</source>
   <translation>长度超过了 {limit} 个字符。</translation>
  </message>
  <message>
   <source>its braces do not match.</source>
   <translation>花括号不配对。</translation>
  </message>
  <message>
   <source>it defines a command. Write the command out in full.</source>
   <translation>公式中不能定义命令，请把内容直接写出。</translation>
  </message>
  <message>
   <source>the maths font lacks “{letter}”. Write it outside the formula.</source>
   <translation>数学字体中没有“{letter}”，请把它写在公式之外。</translation>
  </message>
  <message>
   <source>The formula “{formula}” cannot be set: {cause}</source>
   <translation>无法排版公式“{formula}”：{cause}</translation>
  </message>
  <message>
   <source>This text has too many deeply nested formulas. Spread them over more steps.</source>
   <translation>这段文字中深层嵌套的公式过多，请分到几个步骤中。</translation>
  </message>
  <message>
   <source>Next class</source>
   <translation>下一个类别</translation>
  </message>
  <message>
   <source>Move to class</source>
   <translation>改为类别</translation>
  </message>
  <message>
   <source>Set the weight…</source>
   <translation>设置样本权重…</translation>
  </message>
  <message>
   <source>Add a class</source>
   <translation>添加类别</translation>
  </message>
  <message>
   <source>Remove a class</source>
   <translation>删除类别</translation>
  </message>
  <message>
   <source>Class weights…</source>
   <translation>类别权重…</translation>
  </message>
  <message>
   <source>Rename…</source>
   <translation>重命名…</translation>
  </message>
  <message>
   <source>Remove this class</source>
   <translation>删除此类别</translation>
  </message>
  <message>
   <source>Removed “{name}” and its {n} point.</source>
   <translation>已删除类别“{name}”及其 {n} 个样本点。</translation>
  </message>
  <message>
   <source>Removed “{name}” and its {n} points.</source>
   <translation>已删除类别“{name}”及其 {n} 个样本点。</translation>
  </message>
  <message>
   <source>Cut</source>
   <translation>剪切</translation>
  </message>
  <message>
   <source>&amp;Edit</source>
   <translation>编辑(&amp;E)</translation>
  </message>
  <message>
   <source>Undo</source>
   <translation>撤销</translation>
  </message>
  <message>
   <source>Redo</source>
   <translation>重做</translation>
  </message>
  <message>
   <source>Copy image</source>
   <translation>复制图片</translation>
  </message>
  <message>
   <source>Copy</source>
   <translation>复制</translation>
  </message>
  <message>
   <source>Copy equation as LaTeX</source>
   <translation>复制方程为 LaTeX</translation>
  </message>
  <message>
   <source>Paste cells</source>
   <translation>粘贴单元格</translation>
  </message>
  <message>
   <source>Paste</source>
   <translation>粘贴</translation>
  </message>
  <message>
   <source>Select all</source>
   <translation>全选</translation>
  </message>
  <message>
   <source>Deselect</source>
   <translation>取消选择</translation>
  </message>
  <message>
   <source>Delete</source>
   <translation>删除</translation>
  </message>
  <message>
   <source>Flip the label</source>
   <translation>切换类别</translation>
  </message>
  <message>
   <source>Bring back</source>
   <translation>恢复标注</translation>
  </message>
  <message>
   <source>Clear the canvas</source>
   <translation>清空画布</translation>
  </message>
  <message>
   <source>Tool</source>
   <translation>工具</translation>
  </message>
  <message>
   <source>Snap to the grid</source>
   <translation>对齐到网格</translation>
  </message>
  <message>
   <source>&amp;Data</source>
   <translation>数据(&amp;D)</translation>
  </message>
  <message>
   <source>Examples…</source>
   <translation>示例…</translation>
  </message>
  <message>
   <source>Generate…</source>
   <translation>生成…</translation>
  </message>
  <message>
   <source>Name the classes and axes…</source>
   <translation>设置类别与坐标轴名称…</translation>
  </message>
  <message>
   <source>Hold out test points</source>
   <translation>留出测试点</translation>
  </message>
  <message>
   <source>Spray</source>
   <translation>喷洒</translation>
  </message>
  <message>
   <source>Select</source>
   <translation>选择</translation>
  </message>
  <message>
   <source>Erase</source>
   <translation>擦除</translation>
  </message>
  <message>
   <source>Probe</source>
   <translation>探针</translation>
  </message>
  <message>
   <source>Note</source>
   <translation>批注</translation>
  </message>
  <message>
   <source>All labels</source>
   <translation>全部标注</translation>
  </message>
  <message>
   <source>&amp;File</source>
   <translation>文件(&amp;F)</translation>
  </message>
  <message>
   <source>New</source>
   <translation>新建</translation>
  </message>
  <message>
   <source>New window</source>
   <translation>新建窗口</translation>
  </message>
  <message>
   <source>Open…</source>
   <translation>打开…</translation>
  </message>
  <message>
   <source>Open recent</source>
   <translation>最近打开</translation>
  </message>
  <message>
   <source>Import with choices…</source>
   <translation>自定义导入…</translation>
  </message>
  <message>
   <source>Recover unsaved work…</source>
   <translation>恢复未保存的内容…</translation>
  </message>
  <message>
   <source>Save</source>
   <translation>保存</translation>
  </message>
  <message>
   <source>Save as…</source>
   <translation>另存为…</translation>
  </message>
  <message>
   <source>Export…</source>
   <translation>导出…</translation>
  </message>
  <message>
   <source>Export data</source>
   <translation>导出数据</translation>
  </message>
  <message>
   <source>Points and their numbers as CSV…</source>
   <translation>样本点及各项数值（CSV）…</translation>
  </message>
  <message>
   <source>Points as LIBSVM…</source>
   <translation>样本点（LIBSVM）…</translation>
  </message>
  <message>
   <source>Equation as LaTeX…</source>
   <translation>方程（LaTeX）…</translation>
  </message>
  <message>
   <source>Script for scikit-learn…</source>
   <translation>scikit-learn 脚本…</translation>
  </message>
  <message>
   <source>Quit</source>
   <translation>退出</translation>
  </message>
  <message>
   <source>Clear the list</source>
   <translation>清空列表</translation>
  </message>
  <message>
   <source>No recent files</source>
   <translation>没有最近的文件</translation>
  </message>
  <message>
   <source>Two fingers</source>
   <translation>双指滑动</translation>
  </message>
  <message>
   <source>Pan</source>
   <translation>平移视图</translation>
  </message>
  <message>
   <source>{key}two fingers</source>
   <translation>{key}双指滑动</translation>
  </message>
  <message>
   <source>Zoom</source>
   <translation>缩放视图</translation>
  </message>
  <message>
   <source>Click</source>
   <translation>单击</translation>
  </message>
  <message>
   <source>Add a point, or select one</source>
   <translation>添加或选中一个点</translation>
  </message>
  <message>
   <source>Right-click, {key}click</source>
   <translation>右击、{key}单击</translation>
  </message>
  <message>
   <source>Add a point of the other class</source>
   <translation>添加另一类的点</translation>
  </message>
  <message>
   <source>Drag a point</source>
   <translation>拖动点</translation>
  </message>
  <message>
   <source>Move it, with the rest of the selection</source>
   <translation>连同其他选中的点一起移动</translation>
  </message>
  <message>
   <source>Drag the line</source>
   <translation>拖动直线</translation>
  </message>
  <message>
   <source>Shift it</source>
   <translation>平移直线</translation>
  </message>
  <message>
   <source>Drag a handle ◇</source>
   <translation>拖动手柄 ◇</translation>
  </message>
  <message>
   <source>Turn the line about the other handle</source>
   <translation>绕另一个手柄旋转直线</translation>
  </message>
  <message>
   <source>Drag empty space</source>
   <translation>拖动空白处</translation>
  </message>
  <message>
   <source>{key}drag</source>
   <translation>{key}拖动</translation>
  </message>
  <message>
   <source>Select with a box</source>
   <translation>框选</translation>
  </message>
  <message>
   <source>Double-click a note</source>
   <translation>双击批注</translation>
  </message>
  <message>
   <source>Edit the words</source>
   <translation>编辑文字</translation>
  </message>
  <message>
   <source>Wheel, pinch</source>
   <translation>滚轮、双指捏合</translation>
  </message>
  <message>
   <source>Choose a tool</source>
   <translation>选择工具</translation>
  </message>
  <message>
   <source>Choose the next class, or one by its place</source>
   <translation>切换到下一个类别，或按序号选择类别</translation>
  </message>
  <message>
   <source>Move the crosshair or the selection</source>
   <translation>移动十字光标或选中的点</translation>
  </message>
  <message>
   <source>Click at the crosshair</source>
   <translation>在十字光标处单击</translation>
  </message>
  <message>
   <source>Select the next or previous point</source>
   <translation>选中下一个或上一个点</translation>
  </message>
  <message>
   <source>Delete the selection, or flip its labels</source>
   <translation>删除选中的点，或切换其类别</translation>
  </message>
  <message>
   <source>Set the weight of the selection</source>
   <translation>设置所选样本点的权重</translation>
  </message>
  <message>
   <source>Turn the line</source>
   <translation>旋转直线</translation>
  </message>
  <message>
   <source>Shift the line</source>
   <translation>平移直线</translation>
  </message>
  <message>
   <source>Zoom in, zoom out, fit to the points</source>
   <translation>放大、缩小、显示全部点</translation>
  </message>
  <message>
   <source>Present</source>
   <translation>演示</translation>
  </message>
  <message>
   <source>Show or hide the controls</source>
   <translation>显示或隐藏控件</translation>
  </message>
  <message>
   <source>Go to a lesson’s next step</source>
   <translation>转到课程的下一步</translation>
  </message>
  <message>
   <source>Go to its previous step</source>
   <translation>转到课程的上一步</translation>
  </message>
  <message>
   <source>Blank the screen while presenting</source>
   <translation>演示时黑屏</translation>
  </message>
  <message>
   <source>Gestures and keys</source>
   <translation>手势与快捷键</translation>
  </message>
  <message>
   <source>Mouse and trackpad</source>
   <translation>鼠标与触控板</translation>
  </message>
  <message>
   <source>Keys on the canvas</source>
   <translation>画布上的按键</translation>
  </message>
  <message>
   <source>About Margin</source>
   <translation>关于 Margin</translation>
  </message>
  <message>
   <source>&amp;Help</source>
   <translation>帮助(&amp;H)</translation>
  </message>
  <message>
   <source>Lines, margins and kernels</source>
   <translation>直线、间隔最大化与核函数</translation>
  </message>
  <message>
   <source>Probability and training</source>
   <translation>概率与训练</translation>
  </message>
  <message>
   <source>Classifiers in practice</source>
   <translation>分类器的实际应用</translation>
  </message>
  <message>
   <source>Deeper into the SVM</source>
   <translation>支持向量机进阶</translation>
  </message>
  <message>
   <source>&amp;Lessons</source>
   <translation>课程(&amp;L)</translation>
  </message>
  <message>
   <source>This lesson</source>
   <translation>本课</translation>
  </message>
  <message>
   <source>Your own lessons</source>
   <translation>自编课程</translation>
  </message>
  <message>
   <source>Next step</source>
   <translation>下一步</translation>
  </message>
  <message>
   <source>Previous step</source>
   <translation>上一步</translation>
  </message>
  <message>
   <source>Leave the lesson</source>
   <translation>退出课程</translation>
  </message>
  <message>
   <source>Export a handout…</source>
   <translation>导出讲义…</translation>
  </message>
  <message>
   <source>Export a handout with answers…</source>
   <translation>导出附答案的讲义…</translation>
  </message>
  <message>
   <source>Edit a copy</source>
   <translation>编辑副本</translation>
  </message>
  <message>
   <source>Write a new lesson</source>
   <translation>编写新课程</translation>
  </message>
  <message>
   <source>Edit a lesson file…</source>
   <translation>编辑课程文件…</translation>
  </message>
  <message>
   <source>Edit a lesson</source>
   <translation>编辑课程</translation>
  </message>
  <message>
   <source>Play a lesson file…</source>
   <translation>播放课程文件…</translation>
  </message>
  <message>
   <source>Play a lesson</source>
   <translation>播放课程</translation>
  </message>
  <message>
   <source>Save the lesson as…</source>
   <translation>课程另存为…</translation>
  </message>
  <message>
   <source>Level 1: warm-up</source>
   <translation>第 1 级：热身</translation>
  </message>
  <message>
   <source>Level 2: easy</source>
   <translation>第 2 级：简单</translation>
  </message>
  <message>
   <source>Level 3: medium</source>
   <translation>第 3 级：中等</translation>
  </message>
  <message>
   <source>Level 4: hard</source>
   <translation>第 4 级：困难</translation>
  </message>
  <message>
   <source>Level 5: expert</source>
   <translation>第 5 级：专家</translation>
  </message>
  <message>
   <source>New challenge</source>
   <translation>新挑战</translation>
  </message>
  <message>
   <source>Enter a challenge code…</source>
   <translation>输入挑战码…</translation>
  </message>
  <message>
   <source>Leave the challenge</source>
   <translation>退出挑战</translation>
  </message>
  <message>
   <source>Tools</source>
   <translation>工具</translation>
  </message>
  <message>
   <source>Point</source>
   <translation>样本点</translation>
  </message>
  <message>
   <source>Add {name}</source>
   <translation>添加 {name}</translation>
  </message>
  <message>
   <source>Add a point</source>
   <translation>添加样本点</translation>
  </message>
  <message>
   <source>Spray radius</source>
   <translation>喷洒半径</translation>
  </message>
  <message>
   <source>&amp;View</source>
   <translation>视图(&amp;V)</translation>
  </message>
  <message>
   <source>Fit to the points</source>
   <translation>显示全部点</translation>
  </message>
  <message>
   <source>Zoom in</source>
   <translation>放大</translation>
  </message>
  <message>
   <source>Zoom out</source>
   <translation>缩小</translation>
  </message>
  <message>
   <source>Equal axes</source>
   <translation>两轴等比例</translation>
  </message>
  <message>
   <source>Controls</source>
   <translation>控件</translation>
  </message>
  <message>
   <source>Layers</source>
   <translation>图层</translation>
  </message>
  <message>
   <source>Pages</source>
   <translation>页面</translation>
  </message>
  <message>
   <source>Theme</source>
   <translation>主题</translation>
  </message>
  <message>
   <source>As the system</source>
   <translation>跟随系统</translation>
  </message>
  <message>
   <source>C shows the controls, and Escape stops presenting.</source>
   <translation>按 C 显示控件，按 Esc 退出演示。</translation>
  </message>
  <message>
   <source>Canvas</source>
   <translation>画布</translation>
  </message>
  <message>
   <source>The arrow keys move a crosshair, and Enter adds a point there.</source>
   <translation>用方向键移动十字光标，按 Enter 在该处添加点。</translation>
  </message>
  <message>
   <source>Words, or $x_1$</source>
   <translation>文字，或 $x_1$</translation>
  </message>
  <message>
   <source>The label is hidden. Edit ▸ Bring back shows it again.</source>
   <translation>标注已隐藏。可在“编辑 ▸ 恢复标注”中重新显示。</translation>
  </message>
  <message>
   <source>Leave</source>
   <translation>退出</translation>
  </message>
  <message>
   <source>Go back to your own scene</source>
   <translation>回到你自己的场景</translation>
  </message>
  <message>
   <source>Challenge</source>
   <translation>挑战</translation>
  </message>
  <message>
   <source>Level {level}, round {round} of 2</source>
   <translation>第 {level} 级，第 {round}/2 轮</translation>
  </message>
  <message>
   <source>New points. Click to pick, or use N and Space. Picked: {count}.</source>
   <translation>换了一组点。单击选择，或用 N 键和空格键。已选 {count} 个。</translation>
  </message>
  <message>
   <source>Which are the support vectors?</source>
   <translation>哪些点是支持向量？</translation>
  </message>
  <message>
   <source>Reveal</source>
   <translation>揭晓</translation>
  </message>
  <message>
   <source>Find the widest margin</source>
   <translation>使几何间隔最大</translation>
  </message>
  <message>
   <source>Drag your line, and turn it by its handles.</source>
   <translation>拖动你的直线，用手柄旋转它。</translation>
  </message>
  <message>
   <source>You need a line for this round.</source>
   <translation>本轮需要先画出直线。</translation>
  </message>
  <message>
   <source>Bring it back</source>
   <translation>恢复直线</translation>
  </message>
  <message>
   <source>Round 2</source>
   <translation>第 2 轮</translation>
  </message>
  <message>
   <source>Your line did not separate the classes</source>
   <translation>你的直线没有把两类分开</translation>
  </message>
  <message>
   <source>Your margin was {yours}, and the best is {best}.</source>
   <translation>你的直线的几何间隔为 {yours}，最大可达 {best}。</translation>
  </message>
  <message>
   <source>You found {found} of {total} support vectors</source>
   <translation>{total} 个支持向量，你找到了 {found} 个</translation>
  </message>
  <message>
   <source>{found} of {total} found, with {n} wrong pick</source>
   <translation>{total} 个中找到 {found} 个，错选 {n} 个</translation>
  </message>
  <message>
   <source>{found} of {total} found, with {n} wrong picks</source>
   <translation>{total} 个中找到 {found} 个，错选 {n} 个</translation>
  </message>
  <message>
   <source>Only the points on L1 and L2 hold the line in place.</source>
   <translation>分离超平面只由间隔边界 L1、L2 上的点决定。</translation>
  </message>
  <message>
   <source>Next level</source>
   <translation>下一级</translation>
  </message>
  <message>
   <source>Another puzzle</source>
   <translation>再来一题</translation>
  </message>
  <message>
   <source>Window</source>
   <translation>界面</translation>
  </message>
  <message>
   <source>Qt and PySide6, © The Qt Company and others, under the GNU LGPL 3; pyqtgraph</source>
   <translation>Qt 与 PySide6（© The Qt Company 等，按 GNU LGPL 3 授权），以及 pyqtgraph</translation>
  </message>
  <message>
   <source>Numbers</source>
   <translation>数值计算</translation>
  </message>
  <message>
   <source>Files</source>
   <translation>文件读写</translation>
  </message>
  <message>
   <source>Formulas</source>
   <translation>公式排版</translation>
  </message>
  <message>
   <source>ziamath, ziafont and latex2mathml, with the fonts STIX Two Math and DejaVu Sans</source>
   <translation>ziamath、ziafont、latex2mathml，以及 STIX Two Math 和 DejaVu Sans 字体</translation>
  </message>
  <message>
   <source>Iris data</source>
   <translation>鸢尾花数据</translation>
  </message>
  <message>
   <source>Edgar Anderson and R. A. Fisher</source>
   <translation>Edgar Anderson 与 R. A. Fisher</translation>
  </message>
  <message>
   <source>Penguin data</source>
   <translation>企鹅数据</translation>
  </message>
  <message>
   <source>Kristen Gorman and Palmer Station LTER; packaged with Allison Horst and Alison Hill</source>
   <translation>Kristen Gorman 与 Palmer Station LTER 采集；Allison Horst、Alison Hill 参与整理</translation>
  </message>
  <message>
   <source>See why one line separates two classes better than another.</source>
   <translation>直观理解什么样的分离超平面更好。</translation>
  </message>
  <message>
   <source>Licences…</source>
   <translation>许可证…</translation>
  </message>
  <message>
   <source>Made with</source>
   <translation>致谢</translation>
  </message>
  <message>
   <source>Licences</source>
   <translation>许可证</translation>
  </message>
  <message>
   <source>Preview</source>
   <translation>预览</translation>
  </message>
  <message>
   <source>Export a figure</source>
   <translation>导出图形</translation>
  </message>
  <message>
   <source>Panels</source>
   <translation>子图</translation>
  </message>
  <message>
   <source>Frame</source>
   <translation>帧</translation>
  </message>
  <message>
   <source>Cancel</source>
   <translation>取消</translation>
  </message>
  <message>
   <source>Copy this picture to the clipboard</source>
   <translation>把这张图片复制到剪贴板</translation>
  </message>
  <message>
   <source>Exporting…</source>
   <translation>正在导出…</translation>
  </message>
  <message>
   <source>Exported {file}.</source>
   <translation>已导出 {file}。</translation>
  </message>
  <message>
   <source>Copied the picture.</source>
   <translation>已复制图片。</translation>
  </message>
  <message>
   <source>Stop</source>
   <translation>停止</translation>
  </message>
  <message>
   <source>{width} × {height} pixels</source>
   <translation>{width} × {height} 像素</translation>
  </message>
  <message>
   <source>{n} frame</source>
   <translation>{n} 帧</translation>
  </message>
  <message>
   <source>{n} frames</source>
   <translation>{n} 帧</translation>
  </message>
  <message>
   <source>Format</source>
   <translation>格式</translation>
  </message>
  <message>
   <source>Show</source>
   <translation>内容</translation>
  </message>
  <message>
   <source>Title</source>
   <translation>标题</translation>
  </message>
  <message>
   <source>Size</source>
   <translation>尺寸</translation>
  </message>
  <message>
   <source>Resolution</source>
   <translation>分辨率</translation>
  </message>
  <message>
   <source>Type size</source>
   <translation>字号</translation>
  </message>
  <message>
   <source>Points and lines</source>
   <translation>点和线</translation>
  </message>
  <message>
   <source>Background</source>
   <translation>背景</translation>
  </message>
  <message>
   <source>Page</source>
   <translation>页面</translation>
  </message>
  <message>
   <source>Axes</source>
   <translation>坐标轴</translation>
  </message>
  <message>
   <source>Style</source>
   <translation>样式</translation>
  </message>
  <message>
   <source>PNG picture</source>
   <translation>PNG 图片</translation>
  </message>
  <message>
   <source>SVG vector</source>
   <translation>SVG 矢量图</translation>
  </message>
  <message>
   <source>PDF vector</source>
   <translation>PDF 矢量图</translation>
  </message>
  <message>
   <source>GIF animation</source>
   <translation>GIF 动画</translation>
  </message>
  <message>
   <source>The canvas</source>
   <translation>画布</translation>
  </message>
  <message>
   <source>The whole window</source>
   <translation>整个窗口</translation>
  </message>
  <message>
   <source>None</source>
   <translation>无</translation>
  </message>
  <message>
   <source>As on screen</source>
   <translation>与屏幕一致</translation>
  </message>
  <message>
   <source>Custom</source>
   <translation>自定义</translation>
  </message>
  <message>
   <source>Width</source>
   <translation>宽度</translation>
  </message>
  <message>
   <source>Height</source>
   <translation>高度</translation>
  </message>
  <message>
   <source>To fit</source>
   <translation>自适应</translation>
  </message>
  <message>
   <source>Unit</source>
   <translation>单位</translation>
  </message>
  <message>
   <source>White</source>
   <translation>白色</translation>
  </message>
  <message>
   <source>Transparent</source>
   <translation>透明</translation>
  </message>
  <message>
   <source>As the theme</source>
   <translation>跟随主题</translation>
  </message>
  <message>
   <source>Include the scene, to reopen it</source>
   <translation>附带场景，以便重新打开</translation>
  </message>
  <message>
   <source>The PNG holds the points, and opens as a scene when it is dropped on the window.</source>
   <translation>PNG 中存有样本点，拖入窗口即可作为场景打开。</translation>
  </message>
  <message>
   <source>Values, with commas between them</source>
   <translation>取值，用逗号分隔</translation>
  </message>
  <message>
   <source>Add…</source>
   <translation>添加…</translation>
  </message>
  <message>
   <source>This scene</source>
   <translation>当前场景</translation>
  </message>
  <message>
   <source>Choose from: {choices}.</source>
   <translation>可选：{choices}。</translation>
  </message>
  <message>
   <source>Add a scene or a table</source>
   <translation>添加场景或表格</translation>
  </message>
  <message>
   <source>Vary</source>
   <translation>变化项</translation>
  </message>
  <message>
   <source>Nothing: one panel</source>
   <translation>无（不分子图）</translation>
  </message>
  <message>
   <source>And in rows</source>
   <translation>各行变化项</translation>
  </message>
  <message>
   <source>Nothing else</source>
   <translation>无</translation>
  </message>
  <message>
   <source>Automatic</source>
   <translation>自动</translation>
  </message>
  <message>
   <source>One for each panel, with commas between them</source>
   <translation>每个子图一个，用逗号分隔</translation>
  </message>
  <message>
   <source>Letters: (a), (b), …</source>
   <translation>编号：(a)、(b)…</translation>
  </message>
  <message>
   <source>Titles</source>
   <translation>子图标题</translation>
  </message>
  <message>
   <source>Side by side</source>
   <translation>每行个数</translation>
  </message>
  <message>
   <source>Canvas and plots</source>
   <translation>画布与图表</translation>
  </message>
  <message>
   <source>Examples</source>
   <translation>示例</translation>
  </message>
  <message>
   <source>Scenes</source>
   <translation>场景</translation>
  </message>
  <message>
   <source>Close around the data</source>
   <translation>紧贴数据</translation>
  </message>
  <message>
   <source>Exact limits</source>
   <translation>指定范围</translation>
  </message>
  <message>
   <source>Left</source>
   <translation>左端</translation>
  </message>
  <message>
   <source>Right</source>
   <translation>右端</translation>
  </message>
  <message>
   <source>Bottom</source>
   <translation>下端</translation>
  </message>
  <message>
   <source>Top</source>
   <translation>上端</translation>
  </message>
  <message>
   <source>Draw the axes</source>
   <translation>绘制坐标轴</translation>
  </message>
  <message>
   <source>Limits</source>
   <translation>范围</translation>
  </message>
  <message>
   <source>Plain, as in a textbook</source>
   <translation>教科书式简洁风格</translation>
  </message>
  <message>
   <source>Sans serif</source>
   <translation>无衬线体</translation>
  </message>
  <message>
   <source>Serif, to match LaTeX</source>
   <translation>衬线体（配合 LaTeX）</translation>
  </message>
  <message>
   <source>A name such as navy, or a code such as #0072b2</source>
   <translation>颜色名（如 navy）或色值（如 #0072b2）</translation>
  </message>
  <message>
   <source>Typeface</source>
   <translation>字体</translation>
  </message>
  <message>
   <source>Class</source>
   <translation>类别</translation>
  </message>
  <message>
   <source>Colour</source>
   <translation>颜色</translation>
  </message>
  <message>
   <source>Shape</source>
   <translation>形状</translation>
  </message>
  <message>
   <source>Apply</source>
   <translation>应用</translation>
  </message>
  <message>
   <source>Name the classes and axes</source>
   <translation>设置类别与坐标轴名称</translation>
  </message>
  <message>
   <source>Class {name}</source>
   <translation>类别 {name}</translation>
  </message>
  <message>
   <source>Horizontal axis</source>
   <translation>横轴</translation>
  </message>
  <message>
   <source>Vertical axis</source>
   <translation>纵轴</translation>
  </message>
  <message>
   <source>Weight</source>
   <translation>权重</translation>
  </message>
  <message>
   <source>Weight of {n} point</source>
   <translation>{n} 个样本点的权重</translation>
  </message>
  <message>
   <source>Weight of {n} points</source>
   <translation>{n} 个样本点的权重</translation>
  </message>
  <message>
   <source>A weight of 3 counts as three copies, and 0 leaves a point out.</source>
   <translation>权重为 3 相当于重复三次，权重为 0 则不参与拟合。</translation>
  </message>
  <message>
   <source>Balanced: each class counts the same in total</source>
   <translation>按类别平衡：各类别的总权重相等</translation>
  </message>
  <message>
   <source>All 1</source>
   <translation>全部设为 1</translation>
  </message>
  <message>
   <source>Challenge code</source>
   <translation>挑战码</translation>
  </message>
  <message>
   <source>Everyone who enters the same code gets the same puzzles.</source>
   <translation>输入同一个挑战码的人会得到相同的题目。</translation>
  </message>
  <message>
   <source>Start</source>
   <translation>开始</translation>
  </message>
  <message>
   <source>Many classes</source>
   <translation>多分类</translation>
  </message>
  <message>
   <source>Two classes and a line</source>
   <translation>二分类：线性边界</translation>
  </message>
  <message>
   <source>Curves</source>
   <translation>曲线</translation>
  </message>
  <message>
   <source>Drawing…</source>
   <translation>正在绘制…</translation>
  </message>
  <message>
   <source>Generate synthetic data</source>
   <translation>生成合成数据</translation>
  </message>
  <message>
   <source>Generate</source>
   <translation>生成</translation>
  </message>
  <message>
   <source>Number of points</source>
   <translation>点数</translation>
  </message>
  <message>
   <source>Noise</source>
   <translation>噪声</translation>
  </message>
  <message>
   <source>Share of +1</source>
   <translation>+1 类占比</translation>
  </message>
  <message>
   <source>Classes</source>
   <translation>类别</translation>
  </message>
  <message>
   <source>The classes to import</source>
   <translation>要导入的类别</translation>
  </message>
  <message>
   <source>Import “{name}”</source>
   <translation>导入“{name}”</translation>
  </message>
  <message>
   <source>Choose the columns and the classes.</source>
   <translation>请选择列和类别。</translation>
  </message>
  <message>
   <source>Columns</source>
   <translation>列</translation>
  </message>
  <message>
   <source>Across (x₁)</source>
   <translation>横轴（x₁）</translation>
  </message>
  <message>
   <source>Up (x₂)</source>
   <translation>纵轴（x₂）</translation>
  </message>
  <message>
   <source>Label</source>
   <translation>标签</translation>
  </message>
  <message>
   <source>Letter case</source>
   <translation>大小写</translation>
  </message>
  <message>
   <source>Reading</source>
   <translation>读取方式</translation>
  </message>
  <message>
   <source>Sheet</source>
   <translation>工作表</translation>
  </message>
  <message>
   <source>Encoding</source>
   <translation>编码</translation>
  </message>
  <message>
   <source>Separator</source>
   <translation>分隔符</translation>
  </message>
  <message>
   <source>Decimal mark</source>
   <translation>小数点</translation>
  </message>
  <message>
   <source>First row</source>
   <translation>首行</translation>
  </message>
  <message>
   <source>The table’s first rows</source>
   <translation>表格的前几行</translation>
  </message>
  <message>
   <source>Import</source>
   <translation>导入</translation>
  </message>
  <message>
   <source>Reading…</source>
   <translation>正在读取…</translation>
  </message>
  <message>
   <source>label</source>
   <translation>标签</translation>
  </message>
  <message>
   <source>{n} point</source>
   <translation>{n} 个点</translation>
  </message>
  <message>
   <source>{n} points</source>
   <translation>{n} 个点</translation>
  </message>
  <message>
   <source>Comma</source>
   <translation>逗号</translation>
  </message>
  <message>
   <source>Semicolon</source>
   <translation>分号</translation>
  </message>
  <message>
   <source>Tab</source>
   <translation>制表符</translation>
  </message>
  <message>
   <source>Spaces</source>
   <translation>空格</translation>
  </message>
  <message>
   <source>Bar</source>
   <translation>竖线</translation>
  </message>
  <message>
   <source>None: no labels</source>
   <translation>无（不使用标记）</translation>
  </message>
  <message>
   <source>Point (1.5)</source>
   <translation>句点（1.5）</translation>
  </message>
  <message>
   <source>Comma (1,5)</source>
   <translation>逗号（1,5）</translation>
  </message>
  <message>
   <source>Column names</source>
   <translation>列名</translation>
  </message>
  <message>
   <source>Data</source>
   <translation>数据</translation>
  </message>
  <message>
   <source>None: use the ticked classes</source>
   <translation>不指定，导入勾选的类别</translation>
  </message>
  <message>
   <source>All the rest</source>
   <translation>其余各类</translation>
  </message>
  <message>
   <source>Please choose</source>
   <translation>请选择</translation>
  </message>
  <message>
   <source>Matters (aa ≠ AA)</source>
   <translation>区分</translation>
  </message>
  <message>
   <source>Ignored (aa = AA)</source>
   <translation>不区分</translation>
  </message>
  <message>
   <source>Automatic: {found}</source>
   <translation>自动：{found}</translation>
  </message>
  <message>
   <source>Preview of the points</source>
   <translation>样本点预览</translation>
  </message>
  <message>
   <source>Something went wrong in Margin.</source>
   <translation>Margin 出错了。</translation>
  </message>
  <message>
   <source>Your work is still here. If Margin now behaves oddly, save and start it again.</source>
   <translation>当前内容没有丢失。如果程序运行异常，请保存后重新启动。</translation>
  </message>
  <message>
   <source>Continue</source>
   <translation>继续</translation>
  </message>
  <message>
   <source>Copy the details</source>
   <translation>复制详细信息</translation>
  </message>
  <message>
   <source>The details are on the clipboard.</source>
   <translation>详细信息已复制到剪贴板。</translation>
  </message>
  <message>
   <source>Save the lesson “{name}”?</source>
   <translation>要保存课程“{name}”吗？</translation>
  </message>
  <message>
   <source>Your changes to it are lost if you do not save them.</source>
   <translation>如果不保存，更改将会丢失。</translation>
  </message>
  <message>
   <source>Don’t save</source>
   <translation>不保存</translation>
  </message>
  <message>
   <source>Capture a step first.</source>
   <translation>请先截取一个步骤。</translation>
  </message>
  <message>
   <source>Saved “{name}”.</source>
   <translation>已保存“{name}”。</translation>
  </message>
  <message>
   <source>Save the lesson</source>
   <translation>保存课程</translation>
  </message>
  <message>
   <source>Close the window to hand the points back to Python.</source>
   <translation>关闭窗口后，样本点将返回给 Python。</translation>
  </message>
  <message>
   <source>Unsaved work from an earlier run is waiting under File ▸ Recover unsaved work.</source>
   <translation>上次运行留有未保存的内容，可从“文件 ▸ 恢复未保存的内容”找回。</translation>
  </message>
  <message>
   <source>A new window could not be started.</source>
   <translation>无法打开新窗口。</translation>
  </message>
  <message>
   <source>There is no unsaved work to recover.</source>
   <translation>没有可恢复的内容。</translation>
  </message>
  <message>
   <source>Recover the unsaved lesson “{name}”?</source>
   <translation>要恢复未保存的课程“{name}”吗？</translation>
  </message>
  <message>
   <source>Recover the unsaved work in “{name}”?</source>
   <translation>要恢复“{name}”中未保存的内容吗？</translation>
  </message>
  <message>
   <source>It was last changed at {time} on another computer, where it may still be open.</source>
   <translation>最后一次修改于 {time}，是在另一台电脑上进行的，那里可能尚未关闭。</translation>
  </message>
  <message>
   <source>Margin ended before it was saved. It was last changed at {time}.</source>
   <translation>Margin 上次退出时尚未保存。最后修改时间：{time}。</translation>
  </message>
  <message>
   <source>Recover</source>
   <translation>恢复</translation>
  </message>
  <message>
   <source>Discard</source>
   <translation>丢弃</translation>
  </message>
  <message>
   <source>Later</source>
   <translation>以后再说</translation>
  </message>
  <message>
   <source>Your work is back. It is not saved yet.</source>
   <translation>内容已恢复，但尚未保存。</translation>
  </message>
  <message>
   <source>More is waiting: choose File ▸ New window to recover it beside this.</source>
   <translation>还有其他内容待恢复：选择“文件 ▸ 新建窗口”，可在另一个窗口中恢复。</translation>
  </message>
  <message>
   <source>Scenes, lessons and data</source>
   <translation>场景、课程和数据</translation>
  </message>
  <message>
   <source>All files</source>
   <translation>所有文件</translation>
  </message>
  <message>
   <source>Tables</source>
   <translation>表格</translation>
  </message>
  <message>
   <source>Import with choices</source>
   <translation>自定义导入</translation>
  </message>
  <message>
   <source>Open</source>
   <translation>打开</translation>
  </message>
  <message>
   <source>Pasted cells</source>
   <translation>粘贴的单元格</translation>
  </message>
  <message>
   <source>There is nothing to paste. Copy cells from a spreadsheet first.</source>
   <translation>没有可粘贴的内容。请先从电子表格中复制单元格。</translation>
  </message>
  <message>
   <source>Only the first file was opened: a window holds one scene.</source>
   <translation>只打开了第一个文件：一个窗口只能容纳一个场景。</translation>
  </message>
  <message>
   <source>Opened “{name}”.</source>
   <translation>已打开“{name}”。</translation>
  </message>
  <message>
   <source>These points have no labels. The one-class SVM and regression can fit them.</source>
   <translation>这些样本点没有类别标记，可以用单类支持向量机或支持向量回归来拟合。</translation>
  </message>
  <message>
   <source>Read the text as {encoding}. If the names look wrong, choose another encoding in File ▸ Import with choices.</source>
   <translation>已按 {encoding} 编码读取。如果名称是乱码，请用“文件 ▸ 自定义导入”另选编码。</translation>
  </message>
  <message>
   <source>Making the handout…</source>
   <translation>正在生成讲义…</translation>
  </message>
  <message>
   <source>{lesson} (answers)</source>
   <translation>{lesson}（附答案）</translation>
  </message>
  <message>
   <source>Export a handout</source>
   <translation>导出讲义</translation>
  </message>
  <message>
   <source>Copied the equation as LaTeX.</source>
   <translation>已将方程复制为 LaTeX。</translation>
  </message>
  <message>
   <source>Copying…</source>
   <translation>正在复制…</translation>
  </message>
  <message>
   <source>Backing up…</source>
   <translation>正在备份…</translation>
  </message>
  <message>
   <source>Your work has no recovery copy, so save it soon. {why}</source>
   <translation>当前内容没有恢复副本，请尽快保存。{why}</translation>
  </message>
  <message>
   <source>{files} is still being exported.</source>
   <translation>{files}仍在导出。</translation>
  </message>
  <message>
   <source>{files} are still being exported.</source>
   <translation>{files}仍在导出。</translation>
  </message>
  <message>
   <source>Wait, and the window closes by itself. An export that is stopped writes no file.</source>
   <translation>请稍候，完成后窗口会自动关闭。停止导出则不会生成文件。</translation>
  </message>
  <message>
   <source>Keep the window open</source>
   <translation>不关闭窗口</translation>
  </message>
  <message>
   <source>Stop and close</source>
   <translation>停止并关闭</translation>
  </message>
  <message>
   <source>A challenge can be saved once its answer is revealed.</source>
   <translation>揭晓答案后才能保存挑战。</translation>
  </message>
  <message>
   <source>They are lost if you do not save them.</source>
   <translation>如果不保存，更改将会丢失。</translation>
  </message>
  <message>
   <source>You made them before the scene that is now on the canvas. They are lost if you do not save.</source>
   <translation>这些更改属于之前的场景。如果不保存，更改将会丢失。</translation>
  </message>
  <message>
   <source>Also unsaved: {names}.</source>
   <translation>尚未保存的还有：{names}。</translation>
  </message>
  <message>
   <source>Save the changes to “{name}”?</source>
   <translation>要保存对“{name}”的更改吗？</translation>
  </message>
  <message>
   <source>Don’t save any</source>
   <translation>全部不保存</translation>
  </message>
  <message>
   <source>Keep the points that you changed?</source>
   <translation>要保留你改动过的样本点吗？</translation>
  </message>
  <message>
   <source>{names} becomes a scene of your own. Your earlier work stays within reach of Undo.</source>
   <translation>{names}将成为你自己的场景，撤销即可回到之前的工作。</translation>
  </message>
  <message>
   <source>{names} become scenes of your own. Undo goes back through them to your earlier work.</source>
   <translation>{names}将成为你自己的场景，逐步撤销即可回到之前的工作。</translation>
  </message>
  <message>
   <source>Keep as a scene</source>
   <translation>保留为场景</translation>
  </message>
  <message>
   <source>Save as</source>
   <translation>另存为</translation>
  </message>
  <message>
   <source>Margin scenes</source>
   <translation>Margin 场景</translation>
  </message>
  <message>
   <source>“{name}” has changed on the disk.</source>
   <translation>磁盘上的“{name}”已被更改。</translation>
  </message>
  <message>
   <source>Another window or program has written to it. Replacing it loses those changes.</source>
   <translation>另一个窗口或程序写入过此文件。替换后，那些更改将会丢失。</translation>
  </message>
  <message>
   <source>Replace</source>
   <translation>替换</translation>
  </message>
  <message>
   <source>Saving…</source>
   <translation>正在保存…</translation>
  </message>
  <message>
   <source>The lesson’s title</source>
   <translation>课程标题</translation>
  </message>
  <message>
   <source>Arrange the canvas and the panels, then capture them as a step.</source>
   <translation>布置好画布和面板，再把它们截取为一个步骤。</translation>
  </message>
  <message>
   <source>Steps</source>
   <translation>步骤</translation>
  </message>
  <message>
   <source>Capture a step</source>
   <translation>截取为步骤</translation>
  </message>
  <message>
   <source>Move up</source>
   <translation>上移</translation>
  </message>
  <message>
   <source>Move down</source>
   <translation>下移</translation>
  </message>
  <message>
   <source>Remove</source>
   <translation>移除</translation>
  </message>
  <message>
   <source>The step’s title</source>
   <translation>步骤标题</translation>
  </message>
  <message>
   <source>Caption</source>
   <translation>讲解</translation>
  </message>
  <message>
   <source>The caption. Write formulas as $f(x) = 0$, and numbers as [[margin]] or [[gap]].</source>
   <translation>讲解文字。公式写作 $f(x) = 0$，数值写作 [[margin]] 或 [[gap]]。</translation>
  </message>
  <message>
   <source>Put this step’s scene on the canvas</source>
   <translation>把这一步的场景放到画布上</translation>
  </message>
  <message>
   <source>Show its scene</source>
   <translation>显示本步场景</translation>
  </message>
  <message>
   <source>Use the canvas as it is now</source>
   <translation>改用画布当前的内容</translation>
  </message>
  <message>
   <source>Replace its scene</source>
   <translation>替换本步场景</translation>
  </message>
  <message>
   <source>Task</source>
   <translation>任务</translation>
  </message>
  <message>
   <source>Play</source>
   <translation>播放</translation>
  </message>
  <message>
   <source>Handout…</source>
   <translation>讲义…</translation>
  </message>
  <message>
   <source>Your lesson</source>
   <translation>你的课程</translation>
  </message>
  <message>
   <source>Your lesson (not saved)</source>
   <translation>你的课程（未保存）</translation>
  </message>
  <message>
   <source>A caption holds at most {limit} characters.</source>
   <translation>讲解最长 {limit} 个字符。</translation>
  </message>
  <message>
   <source>A lesson holds at most {limit} steps.</source>
   <translation>一门课程最多有 {limit} 步。</translation>
  </message>
  <message>
   <source>The solution of this step’s task does not fit this scene, so nothing was replaced.</source>
   <translation>这一步任务的答案不适用于当前场景，因此没有替换。</translation>
  </message>
  <message>
   <source>The step now has the scene on the canvas.</source>
   <translation>这一步已改用画布上的场景。</translation>
  </message>
  <message>
   <source>Remove step {number}?</source>
   <translation>要移除第 {number} 步吗？</translation>
  </message>
  <message>
   <source>Its scene and its caption go with it.</source>
   <translation>这一步的场景和讲解将一并移除。</translation>
  </message>
  <message>
   <source>The step’s text</source>
   <translation>本步的讲解</translation>
  </message>
  <message>
   <source>Lesson</source>
   <translation>课程</translation>
  </message>
  <message>
   <source>Hint</source>
   <translation>提示</translation>
  </message>
  <message>
   <source>Show me</source>
   <translation>看答案</translation>
  </message>
  <message>
   <source>Put this step back as it began</source>
   <translation>把这一步恢复到初始状态</translation>
  </message>
  <message>
   <source>Start over</source>
   <translation>重来</translation>
  </message>
  <message>
   <source>The plot and the canvas change places</source>
   <translation>将图表与画布互换位置</translation>
  </message>
  <message>
   <source>Previous step ({key})</source>
   <translation>上一步（{key}）</translation>
  </message>
  <message>
   <source>Next lesson</source>
   <translation>下一课</translation>
  </message>
  <message>
   <source>Finish</source>
   <translation>完成</translation>
  </message>
  <message>
   <source>Next</source>
   <translation>下一步</translation>
  </message>
  <message>
   <source>Next step ({key})</source>
   <translation>下一步（{key}）</translation>
  </message>
  <message>
   <source>Score f</source>
   <translation>得分 f</translation>
  </message>
  <message>
   <source>Moves the probe at right angles to the line</source>
   <translation>沿法向量方向移动探针</translation>
  </message>
  <message>
   <source>That score is too large.</source>
   <translation>得分过大。</translation>
  </message>
  <message>
   <source>Train</source>
   <translation>训练</translation>
  </message>
  <message>
   <source>Step ›</source>
   <translation>单步 ›</translation>
  </message>
  <message>
   <source>One step forward</source>
   <translation>前进一步</translation>
  </message>
  <message>
   <source>Reset</source>
   <translation>重置</translation>
  </message>
  <message>
   <source>Pause</source>
   <translation>暂停</translation>
  </message>
  <message>
   <source>Quantity</source>
   <translation>考查的量</translation>
  </message>
  <message>
   <source>Value</source>
   <translation>取值</translation>
  </message>
  <message>
   <source>At least</source>
   <translation>下限</translation>
  </message>
  <message>
   <source>At most</source>
   <translation>上限</translation>
  </message>
  <message>
   <source>Remove this condition</source>
   <translation>删除此条件</translation>
  </message>
  <message>
   <source>{quantity} (yours)</source>
   <translation>{quantity}（你的直线）</translation>
  </message>
  <message>
   <source>{quantity} (solver’s)</source>
   <translation>{quantity}（求解器）</translation>
  </message>
  <message>
   <source>A bound must be a finite number. Leave the box empty for none.</source>
   <translation>上下限必须是有限的数；不设限请留空。</translation>
  </message>
  <message>
   <source>A condition needs a bound. Type the other one first.</source>
   <translation>上限和下限至少要有一个，请先填写另一个。</translation>
  </message>
  <message>
   <source>Add a task</source>
   <translation>添加任务</translation>
  </message>
  <message>
   <source>Remove the task</source>
   <translation>删除任务</translation>
  </message>
  <message>
   <source>What to do</source>
   <translation>任务要求</translation>
  </message>
  <message>
   <source>A hint (optional)</source>
   <translation>提示（可不填）</translation>
  </message>
  <message>
   <source>Said on success (optional)</source>
   <translation>完成后的说明（可不填）</translation>
  </message>
  <message>
   <source>Add a condition</source>
   <translation>添加条件</translation>
  </message>
  <message>
   <source>Anything</source>
   <translation>不限</translation>
  </message>
  <message>
   <source>Points</source>
   <translation>样本点</translation>
  </message>
  <message>
   <source>Do the task on the canvas first. “Show me” will then do the same.</source>
   <translation>先在画布上完成任务，学生查看答案时看到的就是这个结果。</translation>
  </message>
  <message>
   <source>Capture the solution</source>
   <translation>记录答案</translation>
  </message>
  <message>
   <source>Show it</source>
   <translation>查看</translation>
  </message>
  <message>
   <source>Give none</source>
   <translation>不给答案</translation>
  </message>
  <message>
   <source>It is met when</source>
   <translation>完成条件</translation>
  </message>
  <message>
   <source>The student may change</source>
   <translation>允许学生改动</translation>
  </message>
  <message>
   <source>The canvas meets this goal now.</source>
   <translation>当前画布满足完成条件。</translation>
  </message>
  <message>
   <source>The canvas does not meet this goal.</source>
   <translation>当前画布不满足完成条件。</translation>
  </message>
  <message>
   <source>Its words, its goal and its solution go with it.</source>
   <translation>任务的文字、完成条件和答案将一并删除。</translation>
  </message>
  <message>
   <source>Remove this step’s task?</source>
   <translation>删除这一步的任务？</translation>
  </message>
  <message>
   <source>The canvas differs from the step in a way that the student may not change.</source>
   <translation>画布上有不允许学生做的改动。</translation>
  </message>
  <message>
   <source>“Show me” now does what is on the canvas.</source>
   <translation>已将当前画布记录为答案。</translation>
  </message>
  <message>
   <source>With no line of yours, the student starts from the best one. Move it, and replace the scene.</source>
   <translation>这一步没有你的直线，学生一开始拿到的就是最优解。请先移动直线，再替换场景。</translation>
  </message>
  <message>
   <source>The solution changes something that the student may not.</source>
   <translation>答案中有不允许学生做的改动。</translation>
  </message>
  <message>
   <source>This share of each class is drawn hollow, and no solver sees it.</source>
   <translation>每类按此比例留作测试集，画成空心，不参与训练。</translation>
  </message>
  <message>
   <source>Hold out</source>
   <translation>留出比例</translation>
  </message>
  <message>
   <source>Hold out from 0% to {most} of the points.</source>
   <translation>留出比例须在 0% 到 {most} 之间。</translation>
  </message>
  <message>
   <source>A point is predicted +1 when f is at least this.</source>
   <translation>f 不小于该值时预测为 +1。</translation>
  </message>
  <message>
   <source>Back to 0</source>
   <translation>恢复为 0</translation>
  </message>
  <message>
   <source>Or drag along the curve.</source>
   <translation>也可以沿曲线拖动。</translation>
  </message>
  <message>
   <source>Parameter to vary</source>
   <translation>要调节的参数</translation>
  </message>
  <message>
   <source>Runs the canvas through the values</source>
   <translation>在画布上依次演示各个取值</translation>
  </message>
  <message>
   <source>Start again</source>
   <translation>重新计算</translation>
  </message>
  <message>
   <source>Folds</source>
   <translation>折数</translation>
  </message>
  <message>
   <source>Show fold</source>
   <translation>显示某一折</translation>
  </message>
  <message>
   <source>none</source>
   <translation>无</translation>
  </message>
  <message>
   <source>Marks this fold’s points on the canvas, with the boundary that is fitted without them</source>
   <translation>在画布上标出这一折的样本点，以及用其余各折训练出的决策边界</translation>
  </message>
  <message>
   <source>{first} and {second}</source>
   <translation>{first} 和 {second}</translation>
  </message>
  <message>
   <source>A line tells only two classes apart.</source>
   <translation>一条直线只能区分两个类别。</translation>
  </message>
  <message>
   <source>The soft-margin SVM, logistic regression, the perceptron and naive Bayes</source>
   <translation>软间隔支持向量机、逻辑回归、感知机和朴素贝叶斯</translation>
  </message>
  <message>
   <source>Pin the four classic models</source>
   <translation>固定四种经典模型</translation>
  </message>
  <message>
   <source>Remove all</source>
   <translation>全部移除</translation>
  </message>
  <message>
   <source>Pin</source>
   <translation>固定</translation>
  </message>
  <message>
   <source>Pin the result</source>
   <translation>固定此结果</translation>
  </message>
  <message>
   <source>Pin your line</source>
   <translation>固定你的直线</translation>
  </message>
  <message>
   <source>Name of pin {number}</source>
   <translation>第 {number} 个固定结果的名称</translation>
  </message>
  <message>
   <source>Type to rename it</source>
   <translation>输入即可重命名</translation>
  </message>
  <message>
   <source>Remove pin {number}</source>
   <translation>移除第 {number} 个固定结果</translation>
  </message>
  <message>
   <source>A pinned model stays on the canvas, and refits as you move the points.</source>
   <translation>固定的模型会留在画布上，并随样本点的移动重新拟合。</translation>
  </message>
  <message>
   <source>{name}: {reason}</source>
   <translation>{name}：{reason}</translation>
  </message>
  <message>
   <source>{one} vs the rest</source>
   <translation>{one} 对其余</translation>
  </message>
  <message>
   <source>{one} vs {other}</source>
   <translation>{one} 对 {other}</translation>
  </message>
  <message>
   <source>The way in which many classes are fitted</source>
   <translation>多分类的求解策略</translation>
  </message>
  <message>
   <source>Choose one two-class machine, and the canvas and the pages explain it</source>
   <translation>选定一个二分类器，画布和各标签页随之显示其细节</translation>
  </message>
  <message>
   <source>All classes</source>
   <translation>全部类别</translation>
  </message>
  <message>
   <source>Change…</source>
   <translation>修改…</translation>
  </message>
  <message>
   <source>Choose a machine to look inside it.</source>
   <translation>选定一个二分类器，即可查看其细节。</translation>
  </message>
  <message>
   <source>Balanced class weights: {weights}</source>
   <translation>按类别平衡的权重：{weights}</translation>
  </message>
  <message>
   <source>Class weights: {weights}</source>
   <translation>类别权重：{weights}</translation>
  </message>
  <message>
   <source>Prior</source>
   <translation>先验概率</translation>
  </message>
  <message>
   <source>from data</source>
   <translation>由数据定</translation>
  </message>
  <message>
   <source>Work it out from the spread of the points, as “scale” does in scikit-learn</source>
   <translation>根据样本点的方差确定，算法与 scikit-learn 的默认 γ 相同</translation>
  </message>
  <message>
   <source>{symbol} = ∞ ({meaning})</source>
   <translation>{symbol} = ∞（{meaning}）</translation>
  </message>
  <message>
   <source>No boundary</source>
   <translation>没有决策边界</translation>
  </message>
  <message>
   <source>No line</source>
   <translation>没有直线</translation>
  </message>
  <message>
   <source>Equation of your line</source>
   <translation>你的直线的方程</translation>
  </message>
  <message>
   <source>Type one, such as 4x + 7y = 28</source>
   <translation>输入方程，如 4x + 7y = 28</translation>
  </message>
  <message>
   <source>The direction of w, in degrees from the x₁ axis</source>
   <translation>w 的方向，即与 x₁ 轴的夹角（度）</translation>
  </message>
  <message>
   <source>−b/‖w‖, the line’s distance from the origin</source>
   <translation>−b/‖w‖，直线到原点的有向距离</translation>
  </message>
  <message>
   <source>‖w‖. Multiplying w and b changes γ̂ and leaves the line where it is.</source>
   <translation>‖w‖。w 和 b 按比例缩放时，函数间隔 γ̂ 随之改变，直线不变。</translation>
  </message>
  <message>
   <source>Put it halfway between the two classes</source>
   <translation>把它移到两类的正中间</translation>
  </message>
  <message>
   <source>Scale to γ̂ = 1</source>
   <translation>缩放到 γ̂ = 1</translation>
  </message>
  <message>
   <source>Or drag the line on the canvas, and a copy becomes yours.</source>
   <translation>也可以直接拖动画布上的直线。</translation>
  </message>
  <message>
   <source>Share of the best margin</source>
   <translation>与最大几何间隔之比</translation>
  </message>
  <message>
   <source>Snap to best</source>
   <translation>移到最优</translation>
  </message>
  <message>
   <source>Working</source>
   <translation>计算过程</translation>
  </message>
  <message>
   <source>Maths</source>
   <translation>推导</translation>
  </message>
  <message>
   <source>This needs the hard-margin or the soft-margin SVM.</source>
   <translation>需要硬间隔或软间隔支持向量机。</translation>
  </message>
  <message>
   <source>The arrow keys move the marker, or select the next point.</source>
   <translation>用方向键移动标记，或选中下一个点。</translation>
  </message>
  <message>
   <source>The arrow keys turn the view, + and − zoom, and N and P select a point.</source>
   <translation>方向键旋转视角，+ 和 − 缩放，N 和 P 选择样本点。</translation>
  </message>
  <message>
   <source>Show {machine}</source>
   <translation>显示“{machine}”</translation>
  </message>
  <message>
   <source>Switch to {model}</source>
   <translation>改用{model}</translation>
  </message>
  <message>
   <source>Plot</source>
   <translation>图表</translation>
  </message>
  <message>
   <source>The curve</source>
   <translation>曲线</translation>
  </message>
  <message>
   <source>The two parameters</source>
   <translation>两个参数</translation>
  </message>
  <message>
   <source>⇄ Swap</source>
   <translation>⇄ 互换</translation>
  </message>
  <message>
   <source>Drag the marker and press Train: squared error has two valleys.</source>
   <translation>拖动图中的标记点，再按“训练”：平方误差有两个局部极小。</translation>
  </message>
  <message>
   <source>Load points on which squared error has two valleys</source>
   <translation>载入使平方误差有两个局部极小的数据集</translation>
  </message>
  <message>
   <source>Non-convex example</source>
   <translation>非凸示例</translation>
  </message>
  <message>
   <source>The point's number</source>
   <translation>点的编号</translation>
  </message>
  <message>
   <source>Click a heading to sort, or press S in its column.</source>
   <translation>单击表头可排序，也可在该列按 S 键。</translation>
  </message>
  <message>
   <source>Copied {n} row.</source>
   <translation>已复制 {n} 行。</translation>
  </message>
  <message>
   <source>Copied {n} rows.</source>
   <translation>已复制 {n} 行。</translation>
  </message>
  <message>
   <source>x₁ of a new point</source>
   <translation>新点的 x₁</translation>
  </message>
  <message>
   <source>x₂ of a new point</source>
   <translation>新点的 x₂</translation>
  </message>
  <message>
   <source>The label or the class of a new point</source>
   <translation>新样本点的标记或类别</translation>
  </message>
  <message>
   <source>Add</source>
   <translation>添加</translation>
  </message>
  <message>
   <source>Adds the point that is typed on the left</source>
   <translation>添加左侧输入的点</translation>
  </message>
  <message>
   <source>Copies the selected rows, or else all</source>
   <translation>复制选中的行；未选中时复制全部</translation>
  </message>
  <message>
   <source>{points}, {n} selected</source>
   <translation>{points}，已选 {n} 个</translation>
  </message>
  <message>
   <source>Bold: the smallest margin.</source>
   <translation>粗体：函数间隔最小的点。</translation>
  </message>
  <message>
   <source>Classes: {names}.</source>
   <translation>类别：{names}。</translation>
  </message>
  <message>
   <source>A number in brackets: held out.</source>
   <translation>序号带括号：留作测试的点。</translation>
  </message>
  <message>
   <source>Line</source>
   <translation>直线</translation>
  </message>
  <message>
   <source>Plots</source>
   <translation>图表</translation>
  </message>
  <message>
   <source>Compare</source>
   <translation>对比</translation>
  </message>
  <message>
   <source>Lift</source>
   <translation>升维</translation>
  </message>
  <message>
   <source>From the flat plane up into space</source>
   <translation>把样本点从平面升到三维空间</translation>
  </message>
  <message>
   <source>Look along the plane, so that it becomes a line</source>
   <translation>沿着超平面看去，超平面就成了一条直线</translation>
  </message>
  <message>
   <source>Edge-on</source>
   <translation>侧视</translation>
  </message>
  <message>
   <source>Reset view</source>
   <translation>复位视角</translation>
  </message>
  <message>
   <source>‹ Back</source>
   <translation>‹ 后退</translation>
  </message>
  <message>
   <source>One step back</source>
   <translation>后退一步</translation>
  </message>
  <message>
   <source>End this run</source>
   <translation>结束本次训练</translation>
  </message>
  <message>
   <source>Keep as your line</source>
   <translation>设为你的直线</translation>
  </message>
  <message>
   <source>Method</source>
   <translation>方法</translation>
  </message>
  <message>
   <source>Load synthetic points on which SMO takes several steps</source>
   <translation>载入一组需要 SMO 迭代多步的合成数据</translation>
  </message>
  <message>
   <source>Example with several steps</source>
   <translation>多步示例</translation>
  </message>
  <message>
   <source>The update</source>
   <translation>本步更新</translation>
  </message>
  <message>
   <source>It chooses each pair and each step by itself.</source>
   <translation>每步优化哪两个 α、步长多大，均由算法确定。</translation>
  </message>
  <message>
   <source>Press Play to watch the line learn, or Step to see one update with its numbers.</source>
   <translation>按“播放”观看直线的学习过程，或按“单步”查看一次更新的具体数值。</translation>
  </message>
  <message>
   <source>Step {number} · {words}</source>
   <translation>第 {number} 步 · {words}</translation>
  </message>
  <message>
   <source>Step {number} of {end} · {words}</source>
   <translation>第 {number} 步，共 {end} 步 · {words}</translation>
  </message>
  <message>
   <source>Drag your line to where training should start.</source>
   <translation>把你的直线拖到训练的起点。</translation>
  </message>
  <message>
   <source>There is no line of yours yet, so training starts from zero.</source>
   <translation>尚未画出你的直线，训练从零开始。</translation>
  </message>
  <message>
   <source>Your dual</source>
   <translation>你的对偶目标值</translation>
  </message>
  <message>
   <source>Solver’s optimum</source>
   <translation>求解器的最优值</translation>
  </message>
  <message>
   <source>Its line’s primal</source>
   <translation>相应的原始目标值</translation>
  </message>
  <message>
   <source>α of point {number}</source>
   <translation>第 {number} 个点的 α</translation>
  </message>
  <message>
   <source>It stops at {value}, so that no α passes its bound.</source>
   <translation>最多只能取 {value}，否则会有 α 超过上界。</translation>
  </message>
  <message>
   <source>All to 0</source>
   <translation>全部归零</translation>
  </message>
  <message>
   <source>Copy the solver’s α</source>
   <translation>取求解器的 α</translation>
  </message>
  <message>
   <source>Move one α. The other class’s are all scaled by one factor, up to their bounds, to keep Σ αy = 0.</source>
   <translation>调整一个 α 时，另一类的各个 α 会按同一比例缩放（到上界为止），从而使 Σ αy = 0 始终成立。</translation>
  </message>
  <message>
   <source>In a challenge, the points and the model stay as they are.</source>
   <translation>挑战期间不能更改样本点和模型。</translation>
  </message>
  <message>
   <source>This task needs your line, so it stays.</source>
   <translation>本任务要用到你的直线，不能移除。</translation>
  </message>
  <message>
   <source>{lesson}, step {number}</source>
   <translation>{lesson}，第 {number} 步</translation>
  </message>
  <message>
   <source>In this task, the line is yours to find.</source>
   <translation>本任务要求自己找出直线，不能借助训练。</translation>
  </message>
  <message>
   <source>Preparing the step…</source>
   <translation>正在准备步骤…</translation>
  </message>
  <message>
   <source>This was stopped.</source>
   <translation>计算已停止。</translation>
  </message>
  <message>
   <source>Training…</source>
   <translation>正在训练…</translation>
  </message>
  <message>
   <source>Progress</source>
   <translation>进度</translation>
  </message>
  <message>
   <source>Replace “{name}”?</source>
   <translation>要替换“{name}”吗？</translation>
  </message>
  <message>
   <source>A file of that name is already there.</source>
   <translation>已存在同名文件。</translation>
  </message>
  <message>
   <source>Export</source>
   <translation>导出</translation>
  </message>
  <message>
   <source>Solved</source>
   <translation>已求解</translation>
  </message>
  <message>
   <source>Stopped</source>
   <translation>已停止</translation>
  </message>
  <message>
   <source>No solution</source>
   <translation>无解</translation>
  </message>
  <message>
   <source>Drag empty space to pan, and scroll to zoom.</source>
   <translation>拖动空白处平移，滚动滚轮缩放。</translation>
  </message>
  <message>
   <source>{n} selected. Drag to move, Delete to remove, F for the next class, W to set the weight.</source>
   <translation>已选 {n} 个。拖动可移动，Delete 删除，F 改为下一类别，W 设置权重。</translation>
  </message>
  <message>
   <source>{n} selected. Drag to move, Delete to remove, F to flip the label, W to set the weight.</source>
   <translation>已选 {n} 个。拖动可移动，Delete 删除，F 翻转标记，W 设置权重。</translation>
  </message>
  <message>
   <source>Drag to spray points.</source>
   <translation>拖动以喷洒样本点。</translation>
  </message>
  <message>
   <source>Click to add {this}, right-click to add {other}, drag the line.</source>
   <translation>单击添加 {this}，右击添加 {other}，直线可以拖动。</translation>
  </message>
  <message>
   <source>Click to add {this}, right-click to add {other}.</source>
   <translation>单击添加 {this}，右击添加 {other}。</translation>
  </message>
  <message>
   <source>Drag to spray {this}, or with the right button {other}.</source>
   <translation>拖动喷洒 {this}，按住右键拖动喷洒 {other}。</translation>
  </message>
  <message>
   <source>Click a point or drag a box. Shift adds to the selection.</source>
   <translation>单击一个点或拖动框选。按住 Shift 可加选。</translation>
  </message>
  <message>
   <source>Drag over points to erase them.</source>
   <translation>在点上拖过即可擦除。</translation>
  </message>
  <message>
   <source>Click anywhere to measure that place. Escape removes the probe.</source>
   <translation>单击任意位置，查看该处的数值。按 Esc 移除探针。</translation>
  </message>
  <message>
   <source>Click to write, or on a point to name it. Drag for an arrow. Drag or double-click any label.</source>
   <translation>单击写批注，单击样本点为其命名，拖动画箭头。任何标注都可拖动或双击修改。</translation>
  </message>
  <message>
   <source># stands for the measured number. With no words, the label is as it was.</source>
   <translation># 代表实时数值。清空文字即恢复原样。</translation>
  </message>
  <message>
   <source>Enter keeps the words, and Escape drops them. Put a formula between $ signs.</source>
   <translation>按 Enter 确认，按 Esc 取消。公式写在两个 $ 之间。</translation>
  </message>
  <message>
   <source>Drag to move, double-click or Enter to reword, Delete to hide. Its name is “{name}”.</source>
   <translation>拖动可移动，双击或按 Enter 改写，按 Delete 隐藏。此标注名为“{name}”。</translation>
  </message>
  <message>
   <source>Drag to move, double-click or Enter to edit, Delete to remove.</source>
   <translation>拖动可移动，双击或按 Enter 编辑，按 Delete 删除。</translation>
  </message>
 </context>
 <context>
  <name>QFileDialog</name>
  <message>
   <source>&amp;Look in:</source>
   <translation>查找范围(&amp;L)：</translation>
  </message>
  <message>
   <source>Files of &amp;type:</source>
   <translation>文件类型(&amp;T)：</translation>
  </message>
 </context>
</TS>
